/* An engine that plays seeded random moves: `fake_engine uci|ucci|gtp [QUIRK...]`.
 *
 * It keeps its own list of the moves, and asks the program in $ARENA what is legal after them.
 */
#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char **arguments, game[64] = "xiangqi", position[256], moves[4096];
static int games_begun;

static bool has(const char *word) {
    for (char **argument = arguments + 1; *argument; argument++)
        if (!strcmp(*argument, word)) return true;
    return false;
}

static bool starts(const char *line, const char *start) {
    return !strncmp(line, start, strlen(start));
}

static const char *random_move(void) {
    static char text[8192];
    char *legal[512];
    sprintf(text, "\"$ARENA\" rules %s --position '%s' --moves '%s' --format json", game, position,
            moves);
    FILE *rules = popen(text, "r");
    text[fread(text, 1, sizeof text - 1, rules)] = 0;
    if (pclose(rules)) exit(9);
    char *list = strchr(strstr(text, "\"legal\""), '[');
    *strchr(list, ']') = 0;
    int count = 0;
    for (char *move = strtok(list, "[\", \n"); move; move = strtok(NULL, "\", \n"))
        legal[count++] = move;
    return legal[rand() % count];
}

static void begin_game(void) {
    srand(++games_begun);
    *moves = 0;
}

static void read_position(char *line) {
    char *list = strstr(line, " moves "), from, to;
    if (list) *list = 0;
    strcpy(position, starts(line, "position fen ") ? line + strlen("position fen ") : "");
    *moves = 0;
    int shift = has("ranks-from-one"), low, high;
    for (char *move = list ? strtok(list + 6, " ") : NULL; move; move = strtok(NULL, " "))
        if (sscanf(move, "%c%d%c%d", &from, &low, &to, &high) == 4)
            sprintf(moves + strlen(moves), "%c%d%c%d ", from, low - shift, to, high - shift);
}

/* Whether to do something that is done once over all processes, in the third game. */
static bool does_once(const char *quirk) {
    return has(quirk) && games_begun == 3 && access(quirk, F_OK) && !fclose(fopen(quirk, "w"));
}

static void search(void) {
    const char *move = random_move(), *end = has("crlf") ? "\r\n" : "\n";
    int shift = has("ranks-from-one");
    if (does_once("exits-in-game-3")) exit(1);
    if (does_once("twice")) printf("bestmove %s\n", move);
    if (has("long-info")) printf("info string %*s.%s", 1 << 20, "", end);
    printf("info depth 3 score %s-42%s", has("uci") ? "cp " : "", end);
    if (has("chess")) puts("bestmove e2e4");
    else if (has("no-move") && games_begun) puts(has("uci") ? "bestmove (none)" : "nobestmove");
    else {
        printf("bestmove %c%d", move[0], move[1] - '0' + shift), fflush(stdout);
        printf("%c%d %s%s", move[2], move[3] - '0' + shift, has("resigns") ? "resign" : "draw", end);
    }
}

static void xiangqi(char *line) {
    if (has(line)) {
        printf("id name Fake\noption %sHash type spin default 1 min 1 max 8\n",
               has("uci") ? "name " : "");
        if (has("uci")) puts("option name UCI_Variant type combo default chess var chess var xiangqi");
        if (has("net")) puts("option EvalFile type string default <empty>");
        if (has("milliseconds")) puts("option usemillisec type check default false");
        printf("%sok\n", line);
    }
    if (starts(line, "isready")) puts("readyok");
    if (starts(line, "ucinewgame") || starts(line, "setoption newgame")) begin_game();
    if (starts(line, "position")) read_position(line);
    if (starts(line, "go")) search();
}

static void generate(char *answer) {
    const char *move = has("passes") ? "pass" : has("resigns") ? "resign" : random_move();
    sprintf(moves + strlen(moves), "%s ", move);
    for (answer += 2; *move; move++) *answer++ = toupper(*move);
}

static void go(const char *line) {
    char answer[64] = "= ";
    if (starts(line, "boardsize")) sprintf(game, "go:size=%s", strchr(line, ' ') + 1);
    else if (starts(line, "clear_board")) begin_game();
    else if (starts(line, "play") && has("rejects")) strcpy(answer, "? illegal move");
    else if (starts(line, "play")) sprintf(moves + strlen(moves), "%s ", strrchr(line, ' ') + 1);
    else if (starts(line, "genmove")) generate(answer);
    else if (starts(line, "name") && has("gnu")) strcpy(answer, "= GNU Go");
    else if (starts(line, "final_score") && has("black-wins")) strcpy(answer, "= B+1.5");
    else if (starts(line, "final_score") && has("dies-scoring")) exit(1);
    else if (!starts(line, "komi") && !starts(line, "level") && !(starts(line, "time") && has("clock")))
        strcpy(answer, "? unknown command");
    if (starts(line, "genmove") && does_once("twice")) printf("%s\n\n", answer);
    printf(has("crlf") ? "%s\r\n\r\n" : "%s\n\n", answer);
}

int main(int count, char **given) {
    static char line[8192];
    arguments = given;
    while (fgets(line, sizeof line, stdin) && !starts(line, "quit")) {
        line[strcspn(line, "\n")] = 0;
        if (has("exits-at-once")) return fputs("the network file is missing\n", stderr), 3;
        if (has("gtp")) go(line);
        else xiangqi(line);
        fflush(stdout);
    }
    return 0;
}
