// The nights that an --out folder holds:
//
//   OUT/runs/000007.jsonl    one journal a night; the greatest number is the latest
#pragma once

#include <optional>
#include <vector>

#include "base/descriptor.h"
#include "nightly/night.h"

namespace gauntlet {

struct StoredNight {
    fs::path out;
    fs::path file;
    Night night;
};

std::optional<StoredNight> latest_night(const fs::path& out);

// The latest night of an --out folder, or the one in a journal file. A UserError if there is none.
StoredNight night_at(const fs::path& run);

// With the trend over the nights before it, and each finding's age.
Outcome outcome_with_history(const StoredNight& stored);

// The only writer of a folder's journals, for as long as it lives. Each write is on the disk when it returns;
// one that fails leaves the journal as it was, and is a MachineError.
class Journal {
public:
    // A UserError if the folder has a writer.
    explicit Journal(const fs::path& out);

    // Replaces `stored.file` at one stroke; without one, it takes the next number.
    void write(StoredNight& stored);

    void append(const NightStep& step);
    void end();

private:
    void append_line(const std::string& line);

    fs::path out_;
    fs::path file_;
    Descriptor lock_;
    Descriptor open_file_;
};

}  // namespace gauntlet
