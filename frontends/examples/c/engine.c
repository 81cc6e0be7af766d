#define _POSIX_C_SOURCE 200809L

#include "engine.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { READ_END, WRITE_END };

/*
 * FD_CLOEXEC keeps the engine from inheriting our end of its input. Otherwise that input would
 * never end, and the engine would outlive us.
 */
static bool private_pipe(int ends[2]) {
    return pipe(ends) == 0 && fcntl(ends[READ_END], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[WRITE_END], F_SETFD, FD_CLOEXEC) == 0;
}

/* Returns 0 or an error number. */
static int spawn(Engine *engine, char *program) {
    int input[2], output[2];
    if (!private_pipe(input) || !private_pipe(output)) return errno;

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input[READ_END], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output[WRITE_END], STDOUT_FILENO);
    char *arguments[] = {program, NULL};
    int error = posix_spawnp(&engine->pid, program, &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);

    close(input[READ_END]);
    close(output[WRITE_END]);
    engine->requests = fdopen(input[WRITE_END], "w");
    engine->replies = fdopen(output[READ_END], "r");
    return engine->requests && engine->replies ? error : errno;
}

bool engine_start(Engine *engine) {
    char *program = getenv("MINEWIRE_ENGINE");
    if (!program || !*program) program = "minewire";

    *engine = (Engine){0};
    int error = spawn(engine, program);
    if (error) fprintf(stderr, "play: cannot start the engine %s: %s\n", program, strerror(error));
    /* Writing to a dead engine should be an error that we can report, not a fatal signal. */
    signal(SIGPIPE, SIG_IGN);
    return !error;
}

/* Without the flush, the request would sit in our buffer while we wait for its reply. */
static bool write_line(FILE *stream, const cJSON *json) {
    char *line = cJSON_PrintUnformatted(json);
    bool written = line && fprintf(stream, "%s\n", line) >= 0 && fflush(stream) == 0;
    cJSON_free(line);
    return written;
}

/* A reply can be megabytes long, so no fixed buffer will do. */
static char *read_line(FILE *stream) {
    char *line = NULL;
    size_t capacity = 0;
    if (getline(&line, &capacity, stream) >= 0) return line;
    free(line);
    return NULL;
}

static cJSON *parse_reply(const char *line) {
    cJSON *reply = cJSON_Parse(line);
    if (cJSON_IsBool(cJSON_GetObjectItem(reply, "ok"))) return reply;
    fputs("play: the engine wrote something that is not a reply\n", stderr);
    cJSON_Delete(reply);
    return NULL;
}

cJSON *engine_ask(Engine *engine, cJSON *request) {
    char *line = write_line(engine->requests, request) ? read_line(engine->replies) : NULL;
    cJSON_Delete(request);
    if (!line) {
        fputs("play: the engine has ended\n", stderr);
        return NULL;
    }
    cJSON *reply = parse_reply(line);
    free(line);
    return reply;
}

void engine_stop(Engine *engine) {
    /* The end of its input is what ends the engine. */
    if (engine->requests) fclose(engine->requests);
    if (engine->replies) fclose(engine->replies);
    if (engine->pid > 0) waitpid(engine->pid, NULL, 0);
}
