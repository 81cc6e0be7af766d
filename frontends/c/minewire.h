/* This library runs the minewire engine inside your own process. Each call takes one JSON request
 * and returns one JSON reply.
 *
 * Engines share nothing. An engine may move between threads, but only one thread may use it at a
 * time.
 */
#ifndef MINEWIRE_H
#define MINEWIRE_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct minewire_engine minewire_engine;

/* Makes an engine with no games. It returns NULL if it fails, which the other functions accept. */
minewire_engine *minewire_new(void);

/* Answers a request, which is one JSON object in UTF-8.
 *
 * The reply is one line of JSON in UTF-8, with no line ending, and is never NULL. The engine owns
 * it, and it is valid until the next call with this engine. A NULL argument, or a request that is
 * blank or not UTF-8, gets a refusal: {"ok":false,"error":{"code":...,"message":...}}.
 */
const char *minewire_ask(minewire_engine *engine, const char *request);

/* Frees an engine, its games and its last reply. It does nothing with NULL. */
void minewire_free(minewire_engine *engine);

#ifdef __cplusplus
}
#endif

#endif
