/* This program wins a no-guess game by opening every cell that `analyze` proves safe. */
#include <stdlib.h>
#include <string.h>

#include "engine.h"

typedef enum { PLAYING, OVER, FAILED } Progress;

static double number(const cJSON *object, const char *name) {
    return cJSON_GetNumberValue(cJSON_GetObjectItem(object, name));
}

static const char *text(const cJSON *object, const char *name) {
    const char *value = cJSON_GetStringValue(cJSON_GetObjectItem(object, name));
    return value ? value : "";
}

static cJSON *command(const char *cmd) {
    cJSON *request = cJSON_CreateObject();
    cJSON_AddStringToObject(request, "cmd", cmd);
    return request;
}

static bool refused_as(const cJSON *reply, const char *code) {
    return strcmp(text(cJSON_GetObjectItem(reply, "error"), "code"), code) == 0;
}

/* Reports a refusal. The lack of any reply has been reported already. */
static bool accepted(const cJSON *reply) {
    const cJSON *error = cJSON_GetObjectItem(reply, "error");
    if (error) fprintf(stderr, "play: %s\n", text(error, "message"));
    return reply && !error;
}

static Progress progress_of(const cJSON *reply) {
    if (!accepted(reply)) return FAILED;
    return cJSON_HasObjectItem(reply, "result") ? OVER : PLAYING;
}

/* JSON forbids leading zeros in a number. */
static const char *without_leading_zeros(const char *digits) {
    while (digits[0] == '0' && digits[1]) digits++;
    return digits;
}

static Progress begin(Engine *engine, const char *preset, const char *seed) {
    cJSON *request = command("new");
    cJSON_AddStringToObject(request, "preset", preset);
    /* cJSON may print a number with 15 digits, and a seed can have 16. */
    cJSON_AddRawToObject(request, "seed", without_leading_zeros(seed));
    cJSON_AddTrueToObject(request, "no_guess");
    cJSON *reply = engine_ask(engine, request);
    Progress progress = progress_of(reply);
    cJSON_Delete(reply);
    return progress;
}

static Progress open_cell(Engine *engine, const cJSON *cell) {
    cJSON *request = command("open");
    cJSON_AddNumberToObject(request, "row", number(cell, "row"));
    cJSON_AddNumberToObject(request, "col", number(cell, "col"));
    cJSON *reply = engine_ask(engine, request);
    /* A zero earlier in the same list may have opened this cell. A refusal changes nothing. */
    Progress progress = refused_as(reply, "already_open") ? PLAYING : progress_of(reply);
    cJSON_Delete(reply);
    return progress;
}

static Progress take_hint(Engine *engine) {
    cJSON *hint = engine_ask(engine, command("hint"));
    Progress progress = accepted(hint) ? open_cell(engine, hint) : FAILED;
    cJSON_Delete(hint);
    return progress;
}

static Progress open_safe_cells(Engine *engine, const cJSON *cells) {
    /* Before the first open, nothing is proved. */
    if (cJSON_GetArraySize(cells) == 0) return take_hint(engine);

    const cJSON *cell;
    cJSON_ArrayForEach(cell, cells) {
        Progress progress = open_cell(engine, cell);
        if (progress != PLAYING) return progress;
    }
    return PLAYING;
}

static Progress take_turn(Engine *engine) {
    cJSON *analysis = engine_ask(engine, command("analyze"));
    const cJSON *cells = cJSON_GetObjectItem(analysis, "safe_cells");
    Progress progress = accepted(analysis) ? open_safe_cells(engine, cells) : FAILED;
    cJSON_Delete(analysis);
    return progress;
}

static void print_ending(const cJSON *state) {
    const cJSON *board = cJSON_GetObjectItem(state, "board"), *row;
    cJSON_ArrayForEach(row, board) puts(row->valuestring);

    const cJSON *result = cJSON_GetObjectItem(state, "result");
    printf("%s: seed %.0f, 3BV %.0f\n", text(state, "status"), number(result, "seed"),
           number(result, "bbbv"));
}

static bool play(Engine *engine, const char *preset, const char *seed) {
    Progress progress = begin(engine, preset, seed);
    while (progress == PLAYING) progress = take_turn(engine);
    if (progress == FAILED) return false;

    cJSON *state = engine_ask(engine, command("state"));
    bool ok = accepted(state);
    if (ok) print_ending(state);
    cJSON_Delete(state);
    return ok;
}

static bool is_digits(const char *word) {
    return *word && word[strspn(word, "0123456789")] == '\0';
}

int main(int argc, char **argv) {
    if (argc != 3 || !is_digits(argv[2])) {
        fputs("usage: play PRESET SEED\n", stderr);
        return 2;
    }
    Engine engine;
    bool ok = engine_start(&engine) && play(&engine, argv[1], argv[2]);
    engine_stop(&engine);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
