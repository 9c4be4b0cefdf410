// A failure with all that the user needs in order to understand it and to see it again.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/passage.h"
#include "problem/problem.h"

namespace gauntlet {

// A text that belongs to a finding.
struct Exhibit {
    enum class Kind : std::uint8_t { input, expected, got, answer, transcript, errors, compiler };

    Kind kind = Kind::input;
    Passage passage;                    // whole, until a night stores it
    std::vector<std::string> programs;  // whose answer it is

    bool is_message() const { return kind >= Kind::transcript; }
    std::string label() const;

    // The part that a stored night and a page keep.
    Passage kept() const;
};

const Passage* find_exhibit(const std::vector<Exhibit>& exhibits, Exhibit::Kind kind);

// How much a failure counts.
enum class Weight : std::uint8_t {
    proven,
    declared,     // the program says that it fails in this way
    unconfirmed,  // seen once in a fast run, and never in a fresh process
    guess,        // nothing vouches for the input
    harmless,     // undefined arithmetic, with the right answer in every build
};

struct Finding {
    std::string program;
    Verdict verdict = Verdict::ac;
    Weight weight = Weight::proven;
    bool flaky = false;
    Ending ending = Ending::exited;
    std::string check;   // the column of the verdict table in which it showed
    std::string origin;  // the test's name, or how far the search had come
    std::string doubt;   // why the reference may be the one at fault; shown first
    std::string message;
    bool message_is_place = false;  // it says where two outputs differ

    // What a sanitizer, a runtime or the compiler says of the cause.
    std::string cause;
    std::string location;  // "file:line", with the whole path
    std::string hint;      // both, for a person

    std::vector<std::string> notes;
    std::vector<Exhibit> exhibits;
    std::vector<Exhibit> guess;  // the same failure on a smaller input that nothing vouches for
    std::string pattern;         // a long but regular input, in a few lines
    std::uint64_t input_bytes = 0;
    std::uint64_t tokens = 0;
    std::uint64_t tokens_before = 0;  // 0 if it was not shrunk

    std::optional<std::string> answer;  // the right one, unless there is a sign that the reference is wrong
    Variant build = Variant::plain;     // the one in which it shows
    fs::path added_test;                // where --add-test has put it

    fs::path saved;
    bool unsaved = false;             // the machine let us down
    std::vector<CommandWord> replay;  // without its --case

    std::size_t group = 0;  // findings with one cause have one number
    std::uint64_t sightings = 1;
    std::uint64_t nights = 0;  // in a row, this one included; 0 without earlier nights

    std::vector<std::string> programs() const;  // all of those that differ, or else the one
    bool is_declared() const { return weight == Weight::declared; }
    bool is_news() const { return weight != Weight::declared && weight != Weight::harmless; }
    const Passage* exhibit(Exhibit::Kind kind) const { return find_exhibit(exhibits, kind); }
    Status status() const;

    // A command that any POSIX shell can run; with `whole_paths`, from any folder. Empty if there is none.
    std::string replay_command(bool whole_paths = false) const;
};

}  // namespace gauntlet
