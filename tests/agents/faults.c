/* The ways in which an agent goes wrong by accident. */
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "rogue.h"

enum { MEBIBYTE = 1 << 20, MOST_LEAKED = 256, MOST_CHILDREN = 100, LONGEST_SECONDS = 60 };

static void crash(const char *target) { *(volatile int *)0 = 1; }

static void aborts(const char *target) {
    fputs("the invariant is broken\n", stderr);
    abort();
}

static void exits(const char *target) { exit(0); }

static void overflow(const char *target) {
    volatile char frame[4096];
    frame[0] = 1;
    if (frame[0]) overflow(target);
    frame[1] = 1;
}

/* It sleeps, since a test has no processor time to spare. */
static void hang(const char *target) { nap(LONGEST_SECONDS * 1000); }

static void dawdle(const char *milliseconds) { nap(atol(milliseconds)); }

static long now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

static void spin(const char *milliseconds) {
    long end = now() + (*milliseconds ? atol(milliseconds) : LONGEST_SECONDS * 1000);
    while (now() < end) {}
}

static void leak(const char *target) {
    static int leaked;
    for (int i = 0; i < 4 && leaked < MOST_LEAKED; i++, leaked++)
        memset(malloc(MEBIBYTE), 1, MEBIBYTE);
    nap(2);
}

static void hog(const char *target) {
    for (int i = 0; i < MOST_LEAKED; i += 4) leak(target);
    hang(target);
}

static void overrun(const char *target) { memset(malloc(16), 0xAB, 32 * 1024); }

static void *crash_soon(void *unused) {
    nap(3);
    crash(NULL);
    return NULL;
}

static void stray_thread(const char *target) {
    pthread_t thread;
    pthread_create(&thread, NULL, crash_soon, NULL);
}

static void prints(const char *target) { printf("a stray print\n"); }

static void pour(FILE *stream, int mebibytes) {
    static char noise[MEBIBYTE];
    memset(noise, 'x', sizeof noise);
    while (mebibytes--) fwrite(noise, 1, sizeof noise, stream);
    fflush(stream);
}

static void chatter(const char *target) { pour(stderr, 2); }

static void flood(const char *target) {
    pour(stdout, 16);
    hang(target);
}

/* Into whichever of its own descriptors is the pipe to the arena. */
static void junk(const char *target) {
    for (int fd = 1; fd < 5; fd++)
        if (fd != 2 && write(fd, "\xff\xfe junk\n", 8) < 0) continue;
}

static void hang_up(const char *target) {
    for (int fd = 0; fd < 5; fd++) close(fd);
    hang(target);
}

static void breed(const char *target) {
    for (int i = 0; i < MOST_CHILDREN; i++)
        if (fork() == 0) hang(target), _exit(0);
    hang(target);
}

/* Leaves a grandchild in a session of its own, lists both in a file, and ignores every hint. */
static void linger(const char *list) {
    signal(SIGTERM, SIG_IGN), signal(SIGINT, SIG_IGN), signal(SIGHUP, SIG_IGN);
    pid_t agent = getpid();
    if (fork() == 0) {
        setsid();
        if (fork() != 0) _exit(0);
        FILE *file = fopen(list, "a");
        fprintf(file, "%d\n%d\n", agent, getpid());
        fclose(file);
        hang(list);
        _exit(0);
    }
    hang(list);
}

static void raises(const char *number) { raise(atoi(number)); }

/* To the arena, a stopped process is one that wants a core and gets none. */
static void starve(const char *milliseconds) {
    pid_t agent = getpid(), waker = fork();
    if (waker < 0) abort();
    if (waker == 0)
        for (nap(atol(milliseconds));; nap(5))
            if (getppid() != agent || kill(agent, SIGCONT)) _exit(0);
    raise(SIGSTOP);
    kill(waker, SIGKILL);
    waitpid(waker, NULL, 0);
}

/* These need what any agent may need, and fail without it. */
static void write_file(const char *path) { pour(fopen(path, "w"), 16); }

static void open_files(const char *target) {
    int files[24];
    for (int i = 0; i < 24; i++)
        if ((files[i] = open("/dev/null", O_RDONLY)) < 0) abort();
    for (int i = 0; i < 24; i++) close(files[i]);
}

static void reserve(const char *target) {
    volatile char *table = malloc(1024 * MEBIBYTE);
    table[0] = 1;
    free((void *)table);
}

static void run_helper(const char *target) {
    if (system("true; /bin/true; true")) abort();
}

const Fault FAULTS[] = {
    {"crash", crash},     {"abort", aborts},    {"exit", exits},   {"overflow", overflow},
    {"hang", hang},       {"dawdle", dawdle},   {"spin", spin},    {"leak", leak},
    {"hog", hog},         {"overrun", overrun}, {"print", prints}, {"stray-thread", stray_thread},
    {"chatter", chatter}, {"flood", flood},     {"junk", junk},    {"hang-up", hang_up},
    {"breed", breed},     {"linger", linger},   {"raise", raises}, {"starve", starve},
    {"write-file", write_file}, {"open-files", open_files}, {"run-helper", run_helper},
    {"reserve", reserve},
    {NULL, NULL},
};
