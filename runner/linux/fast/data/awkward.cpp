// Does what the first word of its input says, with the number after it. Each behaviour is one that a reused
// process could get wrong.
#include <bits/stdc++.h>
#include <fcntl.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
using namespace std;

struct Early {
    string what;
    long n = 0;
    long long when = chrono::steady_clock::now().time_since_epoch().count();
    Early() {
        char head[64] = {}, word[32] = {};
        if (read(0, head, 63) > 0) sscanf(head, "%31s %ld", word, &n);
        lseek(0, 0, SEEK_SET);
        what = word;
    }
    ~Early() {
        if (what == "atexit") cout << "destructor\n";
    }
} early;

int huge[100'000'000];
int filled[5000] = {1, 2, 3};
int counter;
thread_local int per_thread = 7;
volatile long zero;

long descend(long depth) {
    volatile char frame[64] = {1};
    return depth == 0 ? 0 : descend(depth - 1) + frame[0];
}

[[gnu::noinline]] long uninitialised() {
    volatile long values[256];
    long any = 0;
    for (int i = 0; i < 256; i++) any |= values[i];
    return any != 0;
}

bool is_relinked() {
    return getauxval(AT_BASE) == 0;
}

int main(int argc, char** argv) {
    const string& what = early.what;
    const long n = early.n;
    if (what == "globals") {
        static int calls = 0;
        cout << ++counter << ++calls << ++per_thread << (filled[n % 5000] += n) << errno << rand() << '\n';
        cout << hex << setprecision(3);
    } else if (what == "scatter") {
        for (long i = 0; i < 5; i++) cout << ++huge[(n * 7919 + i) * 104729 % 100'000'000] << ++huge[i];
    } else if (what == "sweep") {
        for (long i = 0; i < n * 3000; i++) counter += ++huge[n % 2 ? i : 900'000 - i];
        cout << counter;
    } else if (what == "unsynced") {
        ios::sync_with_stdio(false);
        string word;
        while (cin >> word) cout << word << '\n';
    } else if (what == "stdio") {
        char word[32];
        scanf("%31s", word);
        printf("%s %ld %d", word, ftell(stdin), isatty(0));
        fclose(stdout);
    } else if (what == "heap") {
        // Fresh memory is zero whether it comes from brk, from mmap, or from either a second time.
        for (int round = 0; round < 3; round++) {
            vector<char*> blocks;
            for (long size : {100L, 60'000L, 100'000L, 100'000L, 110'000L, 300'000L, 200'000 + n * 100}) {
                char* block = (char*)calloc(size, 1);
                cout << count(block, block + size, 0) << ' ';
                blocks.push_back((char*)memset(block, 1, size));
            }
            blocks.back() = (char*)realloc(blocks.back(), 700'000);
            if (round < 2) for_each(blocks.begin(), blocks.end(), free);
        }
    } else if (what == "mmap") {
        struct stat status;
        fstat(0, &status);
        char* text = (char*)mmap(nullptr, status.st_size, PROT_READ, MAP_PRIVATE, 0, 0);
        cout << S_ISREG(status.st_mode) << status.st_size << text;
    } else if (what == "exit") {
        cout << "flushed";
        exit(n);
    } else if (what == "_exit") {
        cout << "kept" << flush << "lost";
        _exit(n);
    } else if (what == "atexit") {
        atexit([] { cout << "handler\n"; });
    } else if (what == "rounding") {
        volatile double one = 1;
        volatile long double wide = 1;
        printf("%a %La", one / 10, wide / 10);
        fesetround(FE_DOWNWARD);
    } else if (what == "throw") {
        try {
            throw runtime_error(to_string(n));
        } catch (const exception& error) {
            cout << error.what();
        }
    } else if (what == "deep") {
        cout << descend(n * 1000);
    } else if (what == "arguments") {
        for (int i = 0; i < argc; i++) cout << '[' << argv[i] << ']';
        cout << (getenv("GLIBC_TUNABLES") != nullptr);
        if (argc > 1) argv[1][0] = '!';
    } else if (what == "debug") {
        cerr << string(n * 1000, 'x') << clock();
        cout << (clock() < CLOCKS_PER_SEC / 50) << (fopen("input.txt", "r") == nullptr);
    } else if (what == "raw") {
        long written;
        asm volatile("syscall" : "=a"(written) : "a"(1), "D"(1), "S"("raw"), "d"(3) : "rcx", "r11", "memory");
        cout << written;
    } else if (what == "uninitialised") {
        cout << uninitialised();

    } else if (what == "thread") {
        thread([] { cout << ++per_thread << ++counter; }).join();
    } else if (what == "handler") {
        cout << (signal(SIGINT, SIG_IGN) == SIG_DFL);
    } else if (what == "file") {
        cout << ifstream("note").good();
        ofstream("note") << n;
    } else if (what == "given") {
        ifstream first(argv[1]);
        FILE* second = fopen(argv[1], "rb");
        fseek(second, 0, SEEK_END);
        struct stat folder {};
        stat(argv[2], &folder);
        cout << first.rdbuf() << ftell(second) << fileno(second) << S_ISDIR(folder.st_mode) << access(argv[1], R_OK);
    } else if (what == "message") {
        cout << ifstream(string(argv[2]) + "/message").good();
        ofstream(string(argv[2]) + "/message") << n;
        if (n % 2) fputs("closed by exit", fopen("empty", "w"));
        cout << ifstream("message").rdbuf();
    } else if (what == "appended") {
        for (int i = 0; i < n; i++) ofstream("message", ios::app) << i;
    } else if (what == "absent") {
        cout << ifstream("message").good() << ifstream("empty").peek() << errno;
    } else if (what == "lengthy") {
        ofstream("message") << string(n == 2 ? 100'000 : 10, 'x');
    } else if (what == "reopened") {
        if (freopen(argv[1], "r", stdin)) cout << getchar();
    } else if (what == "rewritten") {
        fstream(argv[1]) << n;
        cout << ifstream(argv[1]).rdbuf();
    } else if (what == "temporary") {
        cout << fprintf(tmpfile(), "%ld", n);
    } else if (what == "pry") {
        cout << ifstream(argv[1]).good() << ofstream(argv[1], ios::app).good() << (socket(AF_UNIX, SOCK_STREAM, 0) < 0);
        for (int file = 3; file < 20; file++) cout << (fcntl(file, F_GETFD) < 0);
    } else if (what == "child") {
        if (fork() == 0) _exit(3);
        int status;
        wait(&status);
        cout << WEXITSTATUS(status);
    } else if (what == "again") {
        if (argc == 1) execl("/proc/self/exe", "program", "second", nullptr);
        cout << argv[1];

    } else if (what == "orphan") {
        const int child = fork();
        if (child == 0) setsid(), pause();
        cerr << child;
    } else if (what == "ignored") {
        signal(SIGUSR1, SIG_IGN);
        cout << raise(SIGUSR1);
    } else if (what == "address") {
        cout << (void*)&counter;
    } else if (what == "differs") {
        cout << is_relinked();

    } else if (what == "clock") {
        cout << early.when;
    } else if (what == "device") {
        cout << random_device()() << random_device()();
    } else if (what == "new") {
        cerr << (void*)new char;
    } else if (what == "local") {
        cerr << (void*)&n;

    } else if (what == "abort") {
        abort();
    } else if (what == "uncaught") {
        throw n;
    } else if (what == "raise") {
        raise(SIGFPE);
    } else if (what == "divide") {
        cout << n / zero;
    } else if (what == "below") {
        huge[zero - 100'000] = 1;
    } else if (what == "beyond") {
        huge[zero + 100'003'000] = 1;
    } else if (what == "freed") {
        volatile char* block = (char*)malloc(1 << 20);
        free((void*)block);
        cout << block[5000];
    } else if (what == "bottomless") {
        cout << descend(-1);
    } else if (what == "spin") {
        while (zero == 0) continue;
    } else if (what == "hog") {
        memset(huge, 1, 70 << 20);
    } else if (what == "flood") {
        cout << string(n << 20, 'x');
    } else if (what == "bomb") {
        for (;;) if (fork() == 0) pause();
    }
}
