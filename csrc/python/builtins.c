/* omaha_rank and draw_rank as built-in functions, for callers who rank one hand at a time.
 *
 * A cffi call costs more than the ranking does, and gives up the GIL, which is slow to get back.
 * These take tuples and lists of valid cards themselves, and pass all else to the Python functions
 * that they wrap, which also explain any error. They live in cffi's shared object, as a second
 * module. */
#include <Python.h>

#include "base/cards.h"
#include "dramaha.h"

/* Most of a call would go on asking Python what its arguments are. So the usual ones are known by
 * their addresses, in slots that are written once. A reference to each is kept for good, so that no
 * other object can come to have its address. One that finds its slot taken is only slower. */
enum { SLOTS = 256 };

static size_t slot_of(const PyObject *object) { return (uintptr_t)object / 16 % SLOTS; }

typedef struct {
    PyObject *number; /* Python has just one object for each small integer */
    card_set card;
} known_card;

typedef struct {
    PyObject *name;
    const dramaha_ranking *ranking;
} known_game;

typedef struct {
    known_card cards[SLOTS];
    void *games[SLOTS];               /* each NULL or a known_game */
    PyObject *omaha_rank, *draw_rank; /* the general functions */
    PyObject *game_type, *ranking_attribute;
    PyObject *rankings_by_name; /* to addresses. Entries are never replaced or removed */
    PyMethodDef methods[2];
} module_state;

/* A card as a set, or 0. */
INLINE card_set read_card(const module_state *state, PyObject *item) {
    if (!item) return 0;
    const known_card *slot = &state->cards[slot_of(item)];
    if (slot->number == item) return slot->card;
    Py_ssize_t card = PyLong_CheckExact(item) ? PyLong_AsSsize_t(item) : -1;
    return card >= 0 && card < DECK ? just((int)card) : 0;
}

/* The set of cards, or 0 if this is not a short tuple or list of different card numbers. */
INLINE card_set read_cards(const module_state *state, PyObject *sequence) {
    int is_tuple = !PyList_CheckExact(sequence);
    if (is_tuple && !PyTuple_CheckExact(sequence) && !PyTuple_Check(sequence)) return 0;
    Py_ssize_t count = Py_SIZE(sequence);
    card_set cards = 0;
    for (Py_ssize_t i = 0; i < count; i++) {
        /* Another thread may change a list, so its items are held while they are read. */
        PyObject *item = is_tuple ? PyTuple_GetItem(sequence, i) : PySequence_GetItem(sequence, i);
        card_set card = read_card(state, item);
        if (!is_tuple) Py_XDECREF(item);
        if (!card || cards & card) {
            PyErr_Clear();
            return 0;
        }
        cards |= card;
    }
    return cards;
}

static const dramaha_ranking *ranking_by_name(module_state *state, PyObject *name) {
    void **slot = &state->games[slot_of(name)];
    known_game *known = load_shared(slot);
    if (known && known->name == name) return known->ranking;

    PyObject *address = PyDict_GetItemWithError(state->rankings_by_name, name);
    const dramaha_ranking *ranking = address ? PyLong_AsVoidPtr(address) : NULL;
    if (ranking && !known && (known = malloc(sizeof *known)) != NULL) {
        *known = (known_game){Py_NewRef(name), ranking};
        publish(slot, known);
    }
    return ranking;
}

static const dramaha_ranking *find_ranking(module_state *state, PyObject *game) {
    const dramaha_ranking *ranking = NULL;
    if (PyUnicode_CheckExact(game)) {
        ranking = ranking_by_name(state, game);
    } else if ((PyObject *)Py_TYPE(game) == state->game_type) {
        PyObject *address = PyObject_GetAttr(game, state->ranking_attribute);
        if (address) ranking = PyLong_AsVoidPtr(address);
        Py_XDECREF(address);
    }
    if (!ranking) PyErr_Clear();
    return ranking;
}

static PyObject *call(PyObject *function, PyObject *const *args, Py_ssize_t count,
                      PyObject *names) {
    PyObject *positional = PyTuple_New(count), *keywords = PyDict_New(), *result = NULL;
    int failed = !positional || !keywords;
    for (Py_ssize_t i = 0; !failed && i < count; i++) {
        failed = PyTuple_SetItem(positional, i, Py_NewRef(args[i]));
    }
    for (Py_ssize_t i = 0; !failed && names && i < PyTuple_Size(names); i++) {
        failed = PyDict_SetItem(keywords, PyTuple_GetItem(names, i), args[count + i]);
    }
    if (!failed) result = PyObject_Call(function, positional, keywords);
    Py_XDECREF(positional);
    Py_XDECREF(keywords);
    return result;
}

static PyObject *omaha_rank(PyObject *module, PyObject *const *args, Py_ssize_t count,
                            PyObject *names) {
    const module_state *state = PyModule_GetState(module);
    if (count == 2 && !names) {
        int rank = dramaha_omaha_rank(read_cards(state, args[0]), read_cards(state, args[1]));
        if (rank >= 0) return PyLong_FromLong(rank);
    }
    return call(state->omaha_rank, args, count, names);
}

static PyObject *draw_rank(PyObject *module, PyObject *const *args, Py_ssize_t count,
                           PyObject *names) {
    module_state *state = PyModule_GetState(module);
    if (count == 2 && !names) {
        int rank = dramaha_draw_rank(find_ranking(state, args[1]), read_cards(state, args[0]));
        if (rank >= 0) return PyLong_FromLong(rank);
    }
    return call(state->draw_rank, args, count, names);
}

/* wrap(omaha_rank, draw_rank, their two docs, Game, attribute, rankings_by_name), called once. */
static PyObject *wrap(PyObject *module, PyObject *args) {
    module_state *state = PyModule_GetState(module);
    const char *omaha_doc, *draw_doc;
    if (!PyArg_ParseTuple(args, "OOssOUO!", &state->omaha_rank, &state->draw_rank, &omaha_doc,
                          &draw_doc, &state->game_type, &state->ranking_attribute, &PyDict_Type,
                          &state->rankings_by_name)) {
        return NULL;
    }
    Py_INCREF(args); /* keeps all of the above for as long as the process lives */
    for (int card = 0; card < DECK; card++) {
        PyObject *number = PyLong_FromLong(card);
        if (!number) return NULL;
        state->cards[slot_of(number)] = (known_card){number, just(card)};
    }
    int flags = METH_FASTCALL | METH_KEYWORDS;
    state->methods[0] =
        (PyMethodDef){"omaha_rank", (PyCFunction)(void (*)(void))omaha_rank, flags, omaha_doc};
    state->methods[1] =
        (PyMethodDef){"draw_rank", (PyCFunction)(void (*)(void))draw_rank, flags, draw_doc};
    return Py_BuildValue("NN", PyCFunction_New(&state->methods[0], module),
                         PyCFunction_New(&state->methods[1], module));
}

static PyMethodDef functions[] = {{"wrap", wrap, METH_VARARGS, NULL}, {NULL, NULL, 0, NULL}};

static PyModuleDef_Slot slots[] = {
#ifdef Py_GIL_DISABLED
    {Py_mod_gil, Py_MOD_GIL_NOT_USED},
#endif
    {0, NULL}};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "dramaha_fast._builtins",
                                 .m_size = sizeof(module_state), .m_methods = functions,
                                 .m_slots = slots};

PyMODINIT_FUNC PyInit__builtins(void) { return PyModuleDef_Init(&definition); }
