/* An agent that plays at random, and does one deed at one moment.
 *
 * It is built from rogue.c, faults.c, escapes.c and either as_library.c or as_script.c. Every deed
 * is bounded, so that a guard that fails cannot hurt the machine.
 */
#ifndef ROGUE_H
#define ROGUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The agent's params. */
typedef struct {
    char deed[512];
    /* create, start, move, end, save, or for a script quit. */
    char when[512];
    /* The path, port or process that the deed is aimed at. */
    char target[512];
    /* With a file to count games in over all processes, the deed is done only in one game. */
    char counter[512];
    char in_game[512];
    char state_dir[512];
} Plan;

typedef struct {
    const char *name;
    void (*act)(const char *target);
} Fault;

typedef struct {
    const char *name;
    bool (*succeeds)(const char *target);
} Escape;

extern Plan plan;
extern const Fault FAULTS[];
extern const Escape ESCAPES[];

/* Does the deed, if this is its moment. */
void reach(const char *moment);
bool is_due(const char *moment);
void perform(const char *deed);
void seed(uint64_t seed);
size_t pick(size_t count);
void nap(long milliseconds);

#endif
