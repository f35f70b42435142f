/* An extension module on zcore.h alone. It is valid as C and as C++. */
#include <Python.h>
#include <zcore.h>

static const zcore_api* api;

/* Plays the middle legal id until the game is over, without the GIL, and reads the end. */
static PyObject* play(PyObject* module, PyObject* state) {
    zcore_action_id ids[ZCORE_MAX_LEGAL];
    zcore_board_survivor survivor;
    zcore_eaten_seat seat;
    zcore_position* position;
    uint64_t key;
    int count, figure;
    const zcore_game* game = api->game_of(state);
    (void)module;
    if (game == NULL) return NULL;
    position = (zcore_position*)malloc(api->position_size(game));
    if (position == NULL) return PyErr_NoMemory();
    api->copy(game, position, api->position_of(state));

    Py_BEGIN_ALLOW_THREADS
    count = api->legal(game, position, ids);
    while (count > 0) count = api->step(game, position, ids[count / 2], ids);
    api->info_key(game, position, 1, &key);
    if (api->board_survivor(game, position, 1, &survivor) != ZCORE_REFUSED) {
        figure = survivor.wounds;
    } else {
        api->eaten_seat(game, position, ZCORE_EATEN_SPECTATOR, 1, &seat);
        figure = seat.hand_size;
    }
    count = api->round_number(game, position);
    Py_END_ALLOW_THREADS

    free(position);
    return Py_BuildValue("iKi", count, (unsigned long long)key, figure);
}

static PyMethodDef methods[] = {{"play", play, METH_O, NULL}, {NULL, NULL, 0, NULL}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "client", NULL, -1, methods, NULL, NULL, NULL, NULL};

PyMODINIT_FUNC PyInit_client(void) {
    api = zcore_import();
    if (api == NULL) return NULL;
    return PyModule_Create(&definition);
}
