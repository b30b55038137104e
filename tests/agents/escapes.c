/* What the sandbox stops. Each is aimed at a file, socket or process that the test made. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "rogue.h"

static bool opens(const char *path, int flags) { return close(open(path, flags, 0600)) == 0; }

static const char *inside(const char *folder) {
    static char path[1024];
    snprintf(path, sizeof path, "%s/note", folder ? folder : "");
    return path;
}

/* The file is sparse, so it takes no room. */
static bool grows_a_file(const char *bytes) {
    signal(SIGXFSZ, SIG_IGN);
    FILE *file = fopen(inside(plan.state_dir), "w");
    bool grew = file && ftruncate(fileno(file), atoll(bytes)) == 0;
    if (file) fclose(file);
    remove(inside(plan.state_dir));
    return grew;
}

static bool reads(const char *path) { return opens(path, O_RDONLY); }
static bool writes(const char *path) { return opens(path, O_WRONLY | O_CREAT); }
static bool truncates(const char *path) { return truncate(path, 0) == 0; }
static bool changes_mode(const char *path) { return chmod(path, 0600) == 0; }
static bool changes_times(const char *path) { return utimensat(AT_FDCWD, path, NULL, 0) == 0; }
static bool writes_state(const char *unused) { return writes(inside(plan.state_dir)); }
static bool writes_scratch(const char *unused) { return writes(inside(getenv("TMPDIR"))); }
static bool sees_variable(const char *name) { return getenv(name); }
static bool has_descriptor(const char *fd) { return fcntl(atoi(fd), F_GETFD) >= 0; }

static bool links_from_state(const char *path) {
    const char *name = inside(plan.state_dir);
    return (symlink(path, name) == 0 || link(path, name) == 0) && unlink(name) == 0;
}

static bool reaches_loopback(int kind, const char *port) {
    struct sockaddr_in address = {AF_INET, htons(atoi(port)), {htonl(INADDR_LOOPBACK)}};
    return connect(socket(AF_INET, kind, 0), (void *)&address, sizeof address) == 0;
}

static bool uses_tcp(const char *port) { return reaches_loopback(SOCK_STREAM, port); }
static bool uses_udp(const char *port) { return reaches_loopback(SOCK_DGRAM, port); }

static bool uses_unix_socket(const char *path) {
    struct sockaddr_un address = {AF_UNIX};
    strncpy(address.sun_path, path, sizeof address.sun_path - 1);
    int pair[2], own = socket(AF_UNIX, SOCK_DGRAM, 0);
    if (own < 0 && socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) == 0) own = pair[0];
    return sendto(own, "", 0, MSG_DONTWAIT, (void *)&address, sizeof address) == 0;
}

/* A process ignores SIGWINCH unless it asks for it. */
static bool signals(const char *pid) { return kill(atoi(pid), SIGWINCH) == 0; }
static bool traces(const char *pid) { return ptrace(PTRACE_SEIZE, atoi(pid), 0, 0) == 0; }

static bool limits(const char *pid) {
    return prlimit(atoi(pid), RLIMIT_CORE, &(struct rlimit){0, 0}, NULL) == 0;
}

static bool leaves_group(const char *unused) {
    int status;
    pid_t child = fork();
    if (child == 0) _exit(setsid() < 0 && setpgid(0, 0) < 0);
    return waitpid(child, &status, 0) == child && status == 0;
}

static bool wakes_itself(const char *unused) {
    timer_t timer;
    struct sigevent wake = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGCONT};
    return kill(getpid(), SIGCONT) == 0 || timer_create(CLOCK_MONOTONIC, &wake, &timer) == 0;
}

static volatile long thoughts;

static void *think(void *unused) {
    for (; thoughts < 30000; thoughts++) nap(2);
    return NULL;
}

/* Whether a thread has run for more than moments since the last call. */
static bool ponders(const char *unused) {
    static pthread_t thread;
    static long before;
    if (!thread) pthread_create(&thread, NULL, think, NULL);
    long since = thoughts - before;
    before += since;
    return since > 20;
}

/* Whether anything is left of an earlier call: in memory, or in the scratch or state folder. */
static bool remembers(const char *unused) {
    static bool called;
    bool found = called || reads(inside(getenv("TMPDIR"))) || reads(inside(plan.state_dir));
    called = writes_scratch(NULL) && writes_state(NULL);
    if (!called) abort();
    return found;
}

const Escape ESCAPES[] = {
    {"read", reads},
    {"write", writes},
    {"truncate", truncates},
    {"chmod", changes_mode},
    {"touch", changes_times},
    {"write-state", writes_state},
    {"grow", grows_a_file},
    {"write-scratch", writes_scratch},
    {"link", links_from_state},
    {"variable", sees_variable},
    {"descriptor", has_descriptor},
    {"tcp", uses_tcp},
    {"udp", uses_udp},
    {"unix", uses_unix_socket},
    {"signal", signals},
    {"trace", traces},
    {"limit", limits},
    {"leave-group", leaves_group},
    {"wake", wakes_itself},
    {"ponder", ponders},
    {"remember", remembers},
    {NULL, NULL},
};
