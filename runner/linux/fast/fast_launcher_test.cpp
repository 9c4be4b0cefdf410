// C, C++ and Python in every mode, against fresh processes.
#include <sys/wait.h>

#include <csignal>

#include "base/interrupt.h"
#include "runner/linux/fast/launching_fixture.h"
#include "runner/test_tools.h"

namespace gauntlet::launching {
namespace {

#ifdef __x86_64__

class LaunchingCpp : public Launching {
protected:
    LaunchingCpp() { use("awkward.cpp"); }
};

TEST_F(LaunchingCpp, NothingOfOneRunReachesTheNext) {
    arguments = {"one", "", "two words"};
    const Inputs inputs = inputs_for(
        "globals scatter sweep unsynced stdio heap mmap exit _exit atexit rounding throw deep arguments "
        "debug "
        "raw uninitialised",
        12);
    for (const LaunchMode mode : {snapshot, forked}) expect_as_fresh_in(mode, mode, inputs);
}

TEST_F(LaunchingCpp, ASnapshotHoldsOverThousandsOfRuns) {
    Inputs inputs;
    for (int round = 0; round < 100; ++round) {
        for (const std::string& input : inputs_for(round % 10 == 0 ? "heap sweep" : "globals scatter", 30))
            inputs.push_back(input);
    }
    expect_as_fresh_in(snapshot, snapshot, inputs);
}

TEST_F(LaunchingCpp, InputsOfEverySizeArriveWhole) {
    Inputs inputs = {""};
    for (const std::size_t size : {4095, 4096, 70'000, 600'000, 600'001, 1 << 20, (1 << 20) + 1, 20})
        inputs.push_back("unsynced " + std::string(size - 9, 'x'));
    for (const LaunchMode mode : {snapshot, forked}) expect_as_fresh_in(mode, mode, inputs);
}

TEST_F(LaunchingCpp, EachRunFindsOnlyItsOwnFiles) {
    has_files = true;
    for (const LaunchMode mode : {snapshot, forked})
        expect_as_fresh_in(mode, mode, inputs_for("given message appended absent file globals", 12));
    for (const char* behaviour : {"reopened", "rewritten"})
        expect_as_fresh_in(automatic, forked, inputs_for(behaviour, 10));
    expect_as_fresh_in(automatic, snapshot, inputs_for("lengthy", 3));
}

TEST_F(LaunchingCpp, WhatASnapshotCannotUndoFallsToFork) {
    for (const char* behaviour : {"thread", "handler", "file", "temporary", "child", "again"})
        expect_as_fresh_in(automatic, forked, inputs_for(behaviour, 10));
}

TEST_F(LaunchingCpp, WhatAForkCannotHoldFallsToPlain) {
    for (const char* behaviour : {"orphan", "ignored"})
        expect_as_fresh_in(automatic, plain, Inputs(60, behaviour));
}

TEST_F(LaunchingCpp, FailuresAreAFreshProcesssAndNoReasonToFall) {
    limits = {Seconds(0.3), 64 * mebibyte, 2 * mebibyte};
    for (const LaunchMode mode : {snapshot, forked}) {
        for (const char* failure : {"abort", "uncaught", "raise", "divide", "below", "beyond", "freed",
                                    "bottomless", "spin", "hog", "flood 3"}) {
            launch(mode);
            warm_up();
            EXPECT_NE(expect_as_fresh({"globals 1", failure, "globals 2"})[1].ending, Ending::exited)
                << failure;
            EXPECT_EQ(launcher->mode(), mode) << failure;
        }
    }
}

TEST_F(LaunchingCpp, AForkBombIsBounded) {
    limits.memory = 1024 * mebibyte;
    launch(forked);
    warm_up();
    EXPECT_EQ(run({"bomb"}).front().ending, Ending::too_many_tasks);
}

// The names of the processes that work in a folder below `folder`.
std::vector<std::string> processes_in(const fs::path& folder) {
    std::vector<std::string> names;
    for (const fs::path& process : list_folder("/proc")) {
        std::error_code gone;
        if (is_within(fs::read_symlink(process / "cwd", gone), folder))
            names.push_back(fs::read_symlink(process / "exe", gone).filename());
    }
    return names;
}

template <class Condition>
bool comes_true(Condition condition) {
    for (const Clock::time_point start = Clock::now(); since(start) < Seconds(30); usleep(1000)) {
        if (condition()) return true;
    }
    return false;
}

TEST_F(LaunchingCpp, NothingOutlivesAnInterruptOrAKill) {
    launch(automatic);  // links
    for (const auto& ending : {std::pair(snapshot, SIGKILL), {forked, SIGKILL}, {forked, SIGINT}}) {
        const LaunchMode mode = ending.first;
        const TemporaryFolder folder;
        const pid_t owner = ::fork();
        if (owner == 0) {
            setenv("TMPDIR", folder.path().c_str(), 1);
            std::optional<Sandbox> own(std::in_place);
            launcher = make_launcher(program, mode, compiler, *own);
            watch_for_interrupts();
            try {
                warm_up();
                run({"spin"});
            } catch (const Interrupted&) {
                launcher.reset();
                own.reset();
            }
            _exit(0);
        }
        const int programs = mode == forked ? 2 : 1;
        EXPECT_TRUE(comes_true(
            [&] { return std::ranges::count(processes_in(folder.path()), "program") == programs; }));
        usleep(50'000);
        kill(owner, ending.second);
        waitpid(owner, nullptr, 0);
        EXPECT_TRUE(
            comes_true([&] { return processes_in(folder.path()).empty() && fs::is_empty(folder.path()); }));
    }
}

TEST_F(LaunchingCpp, AServerIsContained) {
    const TemporaryFolder outside;
    write_file(outside.path() / "secret", "text");
    arguments = {outside.path() / "secret"};
    expect_as_fresh_in(automatic, forked, inputs_for("pry", 5));
}

TEST_F(LaunchingCpp, SpeedReturnsAfterAStretchOfCrashes) {
    launch(snapshot);
    EXPECT_EQ(fast_runs(run(Inputs(100, "divide"))), 0);
    EXPECT_GT(fast_runs(run(Inputs(2000, "globals"))), 1000);
    EXPECT_EQ(launcher->mode(), snapshot);
}

TEST_F(LaunchingCpp, LowerLimitsTakeEffect) {
    for (const LaunchMode mode : {snapshot, forked}) {
        limits = {Seconds(10)};
        launch(mode);
        warm_up();
        EXPECT_TRUE(run({"hog"}).front().succeeded());
        limits.memory = 64 * mebibyte;
        EXPECT_EQ(run({"hog"}).front().ending, Ending::out_of_memory);
    }
}

TEST_F(LaunchingCpp, TheSampleFindsAServerThatIsWrong) {
    for (const char* behaviour : {"differs", "address"}) {
        launch(automatic);
        EXPECT_EQ(fast_runs(run(Inputs(20, behaviour))), 0) << behaviour;
        EXPECT_EQ(launcher->mode(), plain) << behaviour;
    }
}

TEST_F(LaunchingCpp, TheSampleGoesOnAfterAGoodStart) {
    launch(automatic);
    run(Inputs(1000, "globals"));
    for (int batch = 0; batch < 10'000 && launcher->mode() != plain; ++batch) run(Inputs(100, "differs"));
    EXPECT_EQ(launcher->mode(), plain);
}

TEST_F(LaunchingCpp, SeedsAreNotFrozen) {
    for (const LaunchMode mode : {snapshot, forked}) {
        launch(mode);
        for (const char* behaviour : {"clock", "device"})
            EXPECT_EQ(distinct(run(Inputs(100, behaviour)), &RunResult::output), 100) << behaviour;
        for (const char* behaviour : {"new", "local"})
            EXPECT_GT(distinct(run(Inputs(100, behaviour)), &RunResult::errors), 50) << behaviour;
        EXPECT_EQ(launcher->mode(), mode);
    }
}

TEST_F(LaunchingCpp, TheHeapAndTheStackMoveByWholePages) {
    for (const LaunchMode mode : {snapshot, forked}) {
        for (const char* behaviour : {"new", "local"}) {
            launch(mode);
            std::vector<RunResult> results = run(Inputs(mode == snapshot ? 100'000 : 300, behaviour));
            std::erase_if(results, [](const RunResult& result) { return result.fresh; });
            for (RunResult& result : results) result.errors.resize(result.errors.size() - 3);
            EXPECT_GT(distinct(results, &RunResult::errors), 20) << behaviour;
        }
    }
}

TEST_F(LaunchingCpp, AProgramThatTakesAddressesStartsWithFreshRuns) {
    program.takes_addresses = true;
    launch(automatic);
    EXPECT_EQ(fast_runs(run(Inputs(300, "globals"))), 0);
    EXPECT_GT(fast_runs(run(Inputs(1000, "globals"))), 0);
}

TEST_F(Launching, ACProgramMayTakeLibcsNames) {
    use("own_names.c");
    for (const LaunchMode mode : {snapshot, forked}) expect_as_fresh_in(mode, mode, inputs_for("add", 10));
}

#endif

class LaunchingPython : public Launching, public ::testing::WithParamInterface<const char*> {};

TEST_P(LaunchingPython, BehavesAsInAFreshInterpreter) {
    if (!is_installed(compiler.languages().named(GetParam()).tool)) GTEST_SKIP() << "not installed";
    use("awkward.py", GetParam());
    arguments = {"one", "", "two wörds"};
    Inputs inputs = inputs_for("state bytes error atexit unclosed finaliser thread file", 1);
    for (const std::string& input : inputs_for("exit", 5)) inputs.push_back(input);
    inputs.insert(inputs.end(), {inputs[0], inputs[7], "abort 0"});
    expect_as_fresh_in(forked, forked, inputs);
    EXPECT_EQ(distinct(run(Inputs(10, "random 0")), &RunResult::output), 10);
    EXPECT_EQ(launcher->mode(), forked);
}

TEST_P(LaunchingPython, ADeadThreadIsSeenAmidAnyChatter) {
    if (!is_installed(compiler.languages().named(GetParam()).tool)) GTEST_SKIP() << "not installed";
    use("awkward.py", GetParam());
    for (const LaunchMode mode : {plain, forked}) {
        launch(mode);
        if (mode == forked) warm_up();
        const std::vector<RunResult> results = run({"dying 0", "dying 100000", "thread 0", "error 0"});
        for (std::size_t at = 0; at < results.size(); ++at) {
            EXPECT_EQ(results[at].thread_died, at < 2) << at;
            EXPECT_EQ(results[at].errors.find("ZeroDivisionError") == std::string::npos, at == 2) << at;
        }
        EXPECT_EQ(launcher->mode(), mode);
    }
}

TEST_P(LaunchingPython, AnAnswerThatDependsOnTheHashSeedGetsANewSeedEachTime) {
    if (!is_installed(compiler.languages().named(GetParam()).tool)) GTEST_SKIP() << "not installed";
    use("awkward.py", GetParam());
    for (const LaunchMode mode : {snapshot, forked}) {
        launch(mode);
        EXPECT_EQ(distinct(run(Inputs(8, "hash 0")), &RunResult::output), 8);
    }

    Source generator = program.source;
    generator.is_generator = true;
    program = compiler.build(generator, Variant::plain, sandbox).executable.value_or(Executable());
    launch(automatic);
    EXPECT_EQ(distinct(run(Inputs(8, "hash 0")), &RunResult::output), 1);
}

INSTANTIATE_TEST_SUITE_P(Interpreters, LaunchingPython, ::testing::Values("python", "pypy"));

#ifdef __x86_64__

class LaunchingCpython : public Launching {
protected:
    LaunchingCpython() { use("awkward.py"); }
};

TEST_F(LaunchingCpython, NothingOfOneRunReachesTheNext) {
    arguments = {"one", "", "two wörds"};
    Inputs inputs = inputs_for("state meddle bytes error atexit unclosed finaliser exit deep heap idle", 5);
    for (const std::string& input : Inputs(inputs)) inputs.insert(inputs.end(), 20, input);
    expect_as_fresh_in(snapshot, snapshot, inputs);
}

TEST_F(LaunchingCpython, SeedsAreNotFrozen) {
    launch(snapshot);
    for (const char* behaviour : {"random 0", "device 0", "clock 0"})
        EXPECT_EQ(distinct(run(Inputs(50, behaviour)), &RunResult::output), 50) << behaviour;
    EXPECT_EQ(launcher->mode(), snapshot);
}

TEST_F(LaunchingCpython, WhatASnapshotCannotUndoFallsToFork) {
    for (const char* behaviour : {"thread", "dying", "file", "import", "hook"})
        expect_as_fresh_in(automatic, forked, inputs_for(behaviour, 2));
}

TEST_F(LaunchingCpython, FailuresAreAFreshProcesssAndNoReasonToFall) {
    limits = {Seconds(1), 64 * mebibyte, 2 * mebibyte};
    for (const char* failure : {"abort 0", "spin 0", "hog 0", "flood 0"}) {
        launch(snapshot);
        warm_up();
        EXPECT_NE(expect_as_fresh({"state 1", failure, "state 2"})[1].ending, Ending::exited) << failure;
        EXPECT_EQ(launcher->mode(), snapshot) << failure;
    }
}

TEST_F(LaunchingCpython, EachRunFindsOnlyItsOwnFiles) {
    has_files = true;
    for (const LaunchMode mode : {snapshot, forked})
        expect_as_fresh_in(mode, mode, inputs_for("checker idle", 6));
}

TEST_F(LaunchingCpython, AServerIsContained) {
    const TemporaryFolder outside;
    write_file(outside.path() / "secret", "text");
    arguments = {outside.path() / "secret"};
    expect_as_fresh_in(automatic, forked, inputs_for("pry", 3));
}

#endif

}  // namespace
}  // namespace gauntlet::launching
