/* The counting learner, which fails some of its games while the file NIGHT exists. That file holds
 * N, and about one game in N fails. */
#define arena_plugin sound_plugin
#include "tally.c"
#undef arena_plugin

#ifndef NIGHT
#define NIGHT "night"
#endif

static ArenaResult start_or_fail(void *agent, const ArenaStart *game) {
    unsigned one_in = 0;
    FILE *night = fopen(NIGHT, "r");
    if (night) {
        if (fscanf(night, "%u", &one_in) != 1) one_in = 0;
        fclose(night);
    }
    return one_in && game->seed % one_in == 0 ? ARENA_FAILED : start(agent, game);
}

const ArenaPlugin *arena_plugin(void) {
    static ArenaPlugin plugin;
    plugin = *sound_plugin();
    plugin.start = start_or_fail;
    return &plugin;
}
