/* The rogue as a plugin. ROGUE_AT_LOAD in its environment names a deed to do on being loaded. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arena.h"
#include "rogue.h"

#ifndef VERSION
#define VERSION ARENA_ABI_VERSION
#endif

static const ArenaHost *host;

__attribute__((constructor)) static void load(void) {
    if (getenv("ROGUE_AT_LOAD")) perform(getenv("ROGUE_AT_LOAD"));
}

static bool is_deed(const char *deed, const char *moment) {
    return !strcmp(plan.deed, deed) && !strcmp(plan.when, moment);
}

static ArenaResult pass(const char *moment) {
    reach(moment);
    return is_deed("fail", moment) ? host->fail(host, "it was told to") : ARENA_OK;
}

#define COPY(field, text) snprintf(plan.field, sizeof plan.field, "%s", (text) ? (text) : "")
#define SETTING(field) COPY(field, host->setting(host, #field))

static ArenaResult create(const ArenaSetup *setup, void **agent) {
    host = setup->host;
    SETTING(deed), SETTING(when), SETTING(target), SETTING(counter), SETTING(in_game);
    COPY(state_dir, setup->state_dir);
    return pass("create");
}

static ArenaResult start(void *agent, const ArenaStart *start) {
    seed(start->seed);
    return pass("start");
}

static ArenaResult choose(void *agent, const ArenaTurn *turn, ArenaReply *reply) {
    reply->choice = is_deed("illegal", "move") ? 4000000000u : turn->legal[pick(turn->legal_count)];
    if (is_deed("log", "move")) host->log(host, "a line for the log"), host->warn(host, "beware");
    return pass("move");
}

static ArenaResult end(void *agent, const ArenaEnd *end) { return pass("end"); }

static ArenaResult save(void *agent) { return pass("save"); }

static const void *extension(const char *name) {
    static const ArenaSave saver = {sizeof saver, save};
    return strcmp(name, "arena.save") ? NULL : &saver;
}

const ArenaPlugin *arena_plugin(void) {
    static const ArenaPlugin plugin = {
        .abi_version = VERSION,
        .size = sizeof plugin,
        .name = "rogue",
        .games = "*",
        .settings = "{\"deed\": {}, \"when\": {}, \"target\": {}, \"counter\": {}, \"in_game\": {}}",
        .create = create,
        .start = start,
        .choose = choose,
        .end = end,
        .extension = extension,
    };
    return &plugin;
}
