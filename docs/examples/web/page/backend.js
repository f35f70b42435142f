// Where the game is played: on the server that sent this page. `make site` puts local.js here instead.

export * from "./remote.js";
