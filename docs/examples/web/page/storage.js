// What outlasts a reload. A tab finds what it stored itself, and a new tab finds the newest of any.
// A browser throws if its storage is full or switched off.

const STORES = ["sessionStorage", "localStorage"];

export function recall(name) {
  try {
    return JSON.parse(STORES.map((store) => window[store].getItem(`zombicide.${name}`)).find(Boolean) ?? null);
  } catch {
    return null;
  }
}

// Whether it worked.
export function remember(name, value) {
  try {
    for (const store of STORES) window[store].setItem(`zombicide.${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
