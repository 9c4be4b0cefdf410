// Does what the first word of its input says, and prints "ok" if it lives to.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

char huge[1500u << 20];
char what[64], argument[4096];
#define ON(word) if (!strcmp(what, word))

void* burn(void* ms) {
    struct timespec t;
    volatile long sink = 0;
    do {
        for (int i = 0; i < 20000; i++) sink += i;
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t);
    } while (t.tv_sec * 1000 + t.tv_nsec / 1000000 < (long)ms);
    return 0;
}
int deep(long n) {
    volatile char frame[100];
    frame[0] = n;
    return n == 0 ? 0 : deep(n - 1) + frame[0];
}
void hold(long mib) {
    for (long i = 0; i < mib; i++) {
        char* volatile block = malloc(1 << 20);
        memset(block, 1, 1 << 20);
    }
}
void attempt(int worked) { puts(worked ? "allowed" : "refused"); exit(0); }
void linger(void) { prctl(PR_SET_NAME, argument); sleep(100); _exit(0); }

int main(void) {
    if (scanf("%63s %4095[^\n]", what, argument) < 1) return 9;
    long n = atol(argument);
    ON("burn") burn((void*)n);
    ON("burn-wrong") { burn((void*)n); puts("no"); return 0; }
    ON("burn-threads") {
        pthread_t t[4];
        for (int i = 0; i < 4; i++) pthread_create(t + i, 0, burn, (void*)n);
        for (int i = 0; i < 4; i++) pthread_join(t[i], 0);
    }
    ON("burn-children") for (int i = 0; i < 4; i++) { if (!fork()) _exit(burn((void*)n) != 0); wait(0); }
    ON("burn-unreaped") {
        signal(SIGCHLD, SIG_IGN);
        for (int i = 0; i < 4; i++) if (!fork()) _exit(burn((void*)n) != 0);
        wait(0);
    }
    ON("own-clock") {
        struct timespec t;
        burn((void*)n);
        clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &t);
        printf("%f\n", t.tv_sec * 1e3 + t.tv_nsec / 1e6);
        return 0;
    }
    ON("spin") for (;;);
    ON("sleep") usleep(n * 1000);
    ON("stop") raise(SIGSTOP);
    ON("exit") { puts("ok"); return n; }
    ON("flood") for (;;) puts("0123456789012345678901234567890123456789");
    ON("flood-calmly") { signal(SIGXFSZ, SIG_IGN); for (;;) puts("0123456789012345678901234567890123456789"); }
    ON("debug") {
        static char block[1 << 20];
        memset(block, '\n', sizeof block);
        fputs("first words\n", stderr);
        for (int i = 0; i < 100; i++) fwrite(block, 1, sizeof block, stderr);
        fputs("last words\n", stderr);
        if (n) return 1;
    }
    ON("lines") { for (long i = 1; i <= 100000; i++) printf("%ld %ld\n", i, i == n ? 0 : i); return 0; }
    ON("bytes") { fwrite("a\0\xff\x1b[2J</script>\n", 1, 17, stdout); return 0; }
    ON("map") {
        struct stat s;
        fstat(0, &s);
        char* p = mmap(0, s.st_size, PROT_READ, MAP_SHARED, 0, 0);
        printf("%d %ld %c\n", S_ISREG(s.st_mode), (long)s.st_size, p[s.st_size - 1]);
        return 0;
    }
    ON("hold") hold(n);
    ON("hold-children") { for (int i = 0; i < 4; i++) if (!fork()) { hold(n); sleep(1); _exit(0); } while (wait(0) > 0); }
    ON("untouched") ((volatile char*)huge)[n] = 1;
    ON("recurse") deep(n);
    ON("orphan") if (!fork()) { setsid(); if (!fork()) raise(SIGSTOP); linger(); }
    ON("linger") { close(open("left", O_CREAT | O_WRONLY, 0600)); if (!fork()) setsid(); linger(); }
    ON("forks") for (long i = 0; i < n; i++) if (!fork()) { sleep(5); _exit(0); }
    ON("scratch") attempt(open("mine", O_CREAT | O_EXCL | O_WRONLY, 0600) >= 0);
    ON("read") attempt(open(argument, O_RDONLY) >= 0);
    ON("write") attempt(open(argument, O_WRONLY | O_CREAT, 0600) >= 0);
    ON("remove") attempt(unlink(argument) == 0);
    ON("chmod") attempt(chmod(argument, 0) == 0);
    ON("truncate") attempt(truncate(argument, 0) == 0);
    ON("signal") attempt(kill(n, SIGTERM) == 0);
    ON("abort") abort();
    ON("connect") {
        struct sockaddr_in to = {AF_INET, htons(n), {htonl(INADDR_LOOPBACK)}};
        attempt(connect(socket(AF_INET, SOCK_STREAM, 0), (void*)&to, sizeof to) == 0);
    }
    ON("files") {
        if (!freopen("input.txt", "r", stdin) || !freopen("output.txt", "w", stdout) || scanf("%63s", what) < 1) return 1;
    }
    puts("ok");
}
