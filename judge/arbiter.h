// A checker or an interactor that is a program, in testlib's convention or in Kattis's.
#pragma once

#include <mutex>
#include <string>
#include <string_view>

#include "judge/problem.h"
#include "runner/linux/conversation.h"

namespace gauntlet {

// For checkers, interactors, validators and generators.
Limits jury_limits(const Limits& limits);

// Whether a script died of a mistake in its own text, whatever it was given.
bool is_broken_script(std::string_view errors);

struct Ruling {
    Verdict verdict = Verdict::ac;  // AC, WA or JE
    std::string message;
    Feedback feedback;  // only for a test of a package
};

struct Interaction {
    Conversation conversation;
    Ruling ruling;       // AC if the solution failed before the interactor could rule
    std::string record;  // what a testlib interactor wrote for the checker
};

// Safe to use from several threads, each with its own sandboxes.
class Arbiter {
public:
    Arbiter(const JuryProgram& given, Executable program, const Limits& limits);

    const std::string& name() const { return program_.source.name; }

    Ruling check(std::string_view input, std::string_view answer, std::string_view output, Sandbox& sandbox,
                 const TestSettings* settings = nullptr);
    Interaction interact(const Speaker& solution, std::string_view input, std::string_view answer,
                         Sandbox& sandbox, const TestSettings* settings = nullptr);

private:
    Convention convention(std::string_view input, std::string_view answer, Sandbox& sandbox);
    std::vector<std::string> prepare(Convention style, std::string_view input, std::string_view answer,
                                     std::string_view output, Sandbox& sandbox,
                                     const TestSettings* settings = nullptr) const;
    Ruling ruling(Convention style, const RunResult& run, const Sandbox& sandbox) const;
    Ruling scored(Convention style, const RunResult& run, const Sandbox& sandbox,
                  const TestSettings* settings) const;

    Executable program_;
    std::vector<std::string> arguments_;
    Limits limits_;
    Convention convention_;
    bool is_guessed_;
    std::mutex mutex_;
};

}  // namespace gauntlet
