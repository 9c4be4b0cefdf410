// A checker or an interactor that is a program, in testlib's convention or in Kattis's.
#pragma once

#include <array>
#include <atomic>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "judge/checkers/feedback.h"
#include "problem/case.h"
#include "problem/problem.h"
#include "runner/exec/executor.h"

namespace gauntlet {

// For checkers, interactors, validators and generators.
Limits jury_limits(const Limits& limits);

// Whether a script died of a mistake in its own text, whatever it was given.
bool is_broken_script(const RunResult& run);

struct Interaction {
    Conversation conversation;
    Ruling ruling;  // AC if the solution failed before the interactor could rule
};

// Safe to use from several workers at once.
class CheckerProgram {
public:
    CheckerProgram(const JuryProgram& given, Executable executable, const Limits& limits, Executor& executor);

    const std::string& name() const { return executable_.source.name; }

    const Executable& executable() const { return executable_; }

    Ruling check(std::size_t worker, const Case& given, std::string_view answer, std::string_view output);

    // The same for many outputs, through a fast launcher. Only a fresh process rejects one.
    struct Question {
        const Case& given;
        std::string_view answer;
        std::string_view output;
    };
    std::vector<Ruling> check_quickly(std::size_t worker, std::span<const Question> questions);

    // The solution's output in the result is what a testlib interactor wrote for the checker.
    Interaction interact(std::size_t worker, const Party& solution, const Case& given,
                         std::string_view answer, Isolation isolation);

    // For an interactor that has just been content, and that leaves nothing to a checker.
    void try_nonsense_reply(std::size_t worker, const Case& given, std::string_view answer);
    void note_rejection() { trials_[1].has_rejected = true; }

    // Whether it has accepted every output that it was given with an answer, or without one; nonsense among
    // them.
    bool accepts_anything(bool has_answer) const {
        return trials_[has_answer].tried > 0 && !trials_[has_answer].has_rejected;
    }

private:
    struct NonsenseTrials {
        static constexpr int most = 30;
        std::atomic<int> tried = 0;
        std::atomic<bool> has_rejected = false;

        bool are_over() const { return has_rejected || tried >= most; }
    };

    Convention convention(std::size_t worker, const Case& given, std::string_view answer);
    Job job_for(Convention style, const Case& given, std::string_view answer, std::string_view output) const;
    Ruling run_on(std::size_t worker, const Case& given, std::string_view answer, std::string_view output);
    Ruling ruling_of(Convention style, const RunResult& run, const Case& given) const;

    Executable executable_;
    std::vector<std::string> arguments_;
    Limits limits_;
    Executor& executor_;
    Convention convention_;
    bool is_guessed_;
    std::mutex mutex_;
    std::array<NonsenseTrials, 2> trials_;
};

}  // namespace gauntlet
