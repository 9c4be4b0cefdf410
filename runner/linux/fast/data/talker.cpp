// Both sides of a conversation. The interactor, which is given a file, passes on the behaviour that it names, and
// then wants each of three numbers doubled.
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <random>
#include <thread>
using namespace std;

int answered;

int interact(const char* file) {
    string what;
    int n;
    ifstream(file) >> what >> n;
    cout << what << endl;
    for (int i = 0, reply; i < 3; i++) {
        cout << n + i << endl;
        if (!(cin >> reply) || reply != 2 * (n + i)) return 1;
    }
    if (what == "trailing" && cin >> what) return 2;
    if (what == "farewell" && !(cin >> what)) cout << "nobody hears this" << endl;
    ofstream("output") << n;
    return 0;
}

int main(int argc, char** argv) {
    if (argc > 1) return interact(argv[1]);
    string what;
    cin >> what;
    cin.tie(nullptr);
    struct stat input {};
    fstat(0, &input);
    if (!S_ISFIFO(input.st_mode) || lseek(1, 0, SEEK_CUR) >= 0) return 3;
    if (what == "thread") thread([] {}).join();
    if (what == "crash") abort();
    const bool is_served = string(program_invocation_name) != argv[0];
    for (int n; answered < 3 && cin >> n; answered++) {
        printf("%d\n", 2 * n + (what == "wrong") + (what == "served" && is_served) + (what == "unserved" && !is_served));
        if (what == "random") printf("%*s", int(random_device()() % 1000), "");
        if (what != "unflushed") fflush(stdout);
    }
    if (what == "trailing") puts("more");
    while (what == "wrong") pause();
    return what == "status" ? 7 : 0;
}
