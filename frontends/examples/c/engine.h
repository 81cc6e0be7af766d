/* These functions run the engine as a child process. One that fails prints a line on stderr. */
#ifndef ENGINE_H
#define ENGINE_H

#include <cjson/cJSON.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

typedef struct {
    pid_t pid;
    FILE *requests;
    FILE *replies;
} Engine;

/* Starts $MINEWIRE_ENGINE, or else minewire from PATH. Call engine_stop even if this fails. */
bool engine_start(Engine *engine);

/* Sends the request and frees it. Returns the reply, which may be a refusal and is the caller's to
 * free, or NULL if none came. */
cJSON *engine_ask(Engine *engine, cJSON *request);

/* Ends the engine and waits for it. */
void engine_stop(Engine *engine);

#endif
