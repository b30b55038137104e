/* A plugin of ABI version 1, beside that version's header. Never edit either: every later host must
 * load it and keep each promise that it checks. A broken promise forfeits, with its line. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arena.h"

#define TEXT_OF(number) #number
#define LINE_TEXT(number) TEXT_OF(number)
#define EXPECT(host, promise) \
    if (!(promise)) return (host)->fail(host, "broken on line " LINE_TEXT(__LINE__) ": " #promise)

typedef struct {
    const ArenaHost *host;
    ArenaState *root, *next;
    char game[32], file[4096], text[256], move[16];
    long games_learned, enough;
    uint64_t seed;
    uint32_t flags;
} Agent;

/* Whether the view allows `move`, read by the layout and the codes of version 1. */
static bool view_allows(const char *game, const void *view, uint32_t seat, ArenaMove move) {
    if (!strcmp(game, "tictactoe")) {
        const ArenaTicTacToeView *v = view;
        return move < 9 && !((v->marks[0] | v->marks[1]) >> move & 1);
    }
    if (!strcmp(game, "connect4")) {
        const ArenaConnectFourView *v = view;
        return move < 7 && !((v->discs[0] | v->discs[1]) >> (7 * move + 5) & 1);
    }
    if (!strcmp(game, "quarto")) {
        const ArenaQuartoView *v = view;
        if (v->in_hand == 255) return move >= 16 && move < 32 && v->pool >> (move - 16) & 1;
        return move < 16 && v->cells[move] == 255 && v->empty >> move & 1;
    }
    if (!strcmp(game, "durak")) {
        const ArenaDurakView *v = view;
        if (v->seat != seat || move > 37) return false;
        return move < 36 ? v->hand >> move & 1 : move == (v->attacker == seat ? 37u : 36u);
    }
    if (!strcmp(game, "go")) {
        const ArenaGoView *v = view;
        if (v->to_move != seat) return false;
        return move == 361 || (move % 19 < v->size && move / 19 < v->size && !v->points[move]);
    }
    const ArenaXiangqiView *v = view;
    return v->to_move == seat && move / 256 < 90 && v->board[move / 256] / 8 == seat + 1;
}

static ArenaResult create(const ArenaSetup *setup, void **agent) {
    const ArenaHost *host = setup->host;
    EXPECT(host, setup->size >= sizeof *setup && host->size >= sizeof *host);
    EXPECT(host, host->simulator->size >= sizeof *host->simulator);
    EXPECT(host, !strncmp(setup->game_spec, setup->game, strlen(setup->game)));
    EXPECT(host, setup->params[0] == '{' && setup->hidden == !strcmp(setup->game, "durak"));
    EXPECT(host, !host->setting(host, "unset") && !host->extension(host, "no.such.part"));

    Agent *self = calloc(1, sizeof *self);
    EXPECT(host, self);
    const char *enough = host->setting(host, "enough");
    self->enough = enough ? atol(enough) : -1;
    self->host = host;
    self->root = host->simulator->create(host);
    self->next = host->simulator->create(host);
    snprintf(self->game, sizeof self->game, "%s", setup->game);
    *agent = self;
    if (setup->state_dir) {
        snprintf(self->file, sizeof self->file, "%s/games", setup->state_dir);
        FILE *file = fopen(self->file, "r");
        EXPECT(host, !file || (fscanf(file, "%ld", &self->games_learned) == 1 && !fclose(file)));
        host->log(host, "version 1 has a state");
        host->warn(host, "version 1 only counts its games");
    }
    return ARENA_OK;
}

static void destroy(void *agent) {
    Agent *self = agent;
    self->host->simulator->destroy(self->root);
    self->host->simulator->destroy(self->next);
    free(self);
}

static ArenaResult start(void *agent, const ArenaStart *game) {
    Agent *self = agent;
    EXPECT(self->host, game->size >= sizeof *game && game->seat < 2);
    self->seed = game->seed;
    self->flags = game->flags;
    return ARENA_OK;
}

static ArenaResult choose(void *agent, const ArenaTurn *turn, ArenaReply *reply) {
    Agent *self = agent;
    const ArenaHost *host = self->host;
    const ArenaSimulator *simulator = host->simulator;
    EXPECT(host, turn->size >= sizeof *turn && reply->size >= sizeof *reply);
    EXPECT(host, turn->legal_count > 0 && turn->legal_count <= ARENA_MAX_LEGAL_MOVES);
    EXPECT(host, turn->time_ms >= ARENA_NO_TIME && turn->increment_ms >= ARENA_NO_TIME);
    for (size_t i = 0; i < turn->legal_count; i++)
        EXPECT(host, view_allows(self->game, turn->view, turn->seat, turn->legal[i]));

    ArenaMove legal[ARENA_MAX_LEGAL_MOVES];
    uint64_t view[512];
    self->seed = self->seed * 6364136223846793005u + 1442695040888963407u;
    simulator->sample(host, self->root, self->seed);
    EXPECT(host, simulator->status(self->root) == (ArenaStatus)turn->seat);
    EXPECT(host, simulator->legal(self->root, legal, ARENA_MAX_LEGAL_MOVES) == turn->legal_count);
    EXPECT(host, !memcmp(legal, turn->legal, turn->legal_count * sizeof *legal));
    EXPECT(host, simulator->view(self->root, turn->seat, view, sizeof view) == turn->view_size);
    EXPECT(host, !memcmp(view, turn->view, turn->view_size));

    reply->choice = legal[(self->seed >> 32) % turn->legal_count];
    reply->depth = 1;
    simulator->copy(self->next, self->root);
    EXPECT(host, simulator->play(self->next, UINT32_MAX) == ARENA_ILLEGAL);
    EXPECT(host, simulator->key(self->next) == simulator->key(self->root));
    EXPECT(host, simulator->play(self->next, reply->choice) != ARENA_ILLEGAL);
    ArenaStatus ending = simulator->play_out(self->next, self->seed);
    EXPECT(host, ending == ARENA_FIRST_WON || ending == ARENA_SECOND_WON || ending == ARENA_DRAWN);
    size_t length = host->move_text(host, reply->choice, self->move, sizeof self->move);
    EXPECT(host, length > 0 && length == strlen(self->move));
    return ARENA_OK;
}

static ArenaResult end(void *agent, const ArenaEnd *result) {
    Agent *self = agent;
    EXPECT(self->host, result->size >= sizeof *result && abs(result->reward) <= 1);
    EXPECT(self->host, result->view_size > 0 && (result->move_count > 0 || !result->played_out));
    if (!(self->flags & ARENA_LEARN)) return ARENA_OK;
    return ++self->games_learned == self->enough ? ARENA_TRAINED : ARENA_OK;
}

static ArenaResult save(void *agent) {
    Agent *self = agent;
    FILE *file = fopen(self->file, "w");
    EXPECT(self->host, file && fprintf(file, "%ld", self->games_learned) > 0 && !fclose(file));
    return ARENA_OK;
}

static const char *explain(void *agent) {
    Agent *self = agent;
    snprintf(self->text, sizeof self->text, "version 1 drew %s", self->move);
    return self->text;
}

static const char *series(void *agent) {
    Agent *self = agent;
    snprintf(self->text, sizeof self->text,
             "[{\"name\": \"Games heard\", \"lines\": [{\"points\": [[0, %ld]]}]}]",
             self->games_learned);
    return self->text;
}

static int command(int argc, const char *const *argv) {
    return printf("%s got %s\n", argv[0], argv[argc - 1]) < 0;
}

static const void *extension(const char *name) {
    static const ArenaSave saver = {sizeof saver, save};
    static const ArenaText explainer = {sizeof explainer, explain}, charts = {sizeof charts, series};
    static const ArenaCommand commands = {sizeof commands, command};
    if (!strcmp(name, "arena.save")) return &saver;
    if (!strcmp(name, "arena.explain")) return &explainer;
    if (!strcmp(name, "arena.series")) return &charts;
    return strcmp(name, "arena.command") ? NULL : &commands;
}

const ArenaPlugin *arena_plugin(void) {
    static const ArenaPlugin plugin = {
        .abi_version = ARENA_ABI_VERSION,
        .size = sizeof plugin,
        .name = "abi-1",
        .about = "Plays at random, and checks the promises of ABI version 1",
        .games = "tictactoe,connect4,quarto,durak,go,xiangqi",
        .settings = "{\"enough\": {\"default\": null, \"about\": \"Games to learn from\"}}",
        .create = create,
        .destroy = destroy,
        .start = start,
        .choose = choose,
        .end = end,
        .extension = extension,
    };
    return &plugin;
}
