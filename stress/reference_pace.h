// Learning where a reference gets slow, so that a brute force cannot stall a search.
//
// A probe gets the reference's whole time limit, and one that runs out closes its rung and all above.
// Below that, slowness may still hang on the values: there a stream starts with little patience, which
// doubles at each timeout, and inputs like those that timed out are only tried while little time has gone to
// waste.
#pragma once

#include <vector>

#include "stress/case_streams.h"

namespace gauntlet {

// Not safe across threads.
class ReferencePace {
public:
    // With `full_patience`, a reference that stays within its limits is always waited for.
    ReferencePace(const Jury& jury, const std::vector<Stream>& streams, bool full_patience);

    // By entrant. No reference is waited for beyond `time_left`.
    std::vector<Patience> patience(std::size_t stream, Seconds time_left) const;

    void learn(std::size_t stream, const std::vector<Patience>& given, const Case& input, const Round& round);
    void count_work(Seconds time) { work_ += time; }

    // The references that ran out of their time or memory on some input.
    std::vector<std::string> too_slow() const;

private:
    struct Record {
        Seconds patience{0};
        Seconds wasted{0};
        Seconds useful{0};
        std::size_t slow_from_bytes = SIZE_MAX;
    };
    struct Reference {
        std::size_t entrant = 0;
        std::size_t closed_rung = SIZE_MAX;
        bool was_slow = false;
        bool has_answered = false;
        Seconds quickest{0.05};
        std::vector<Seconds> probe_times;  // by rung
        std::vector<Record> records;       // by stream
    };

    Patience patience_of(const Reference& reference, std::size_t stream) const;

    const Jury& jury_;
    const std::vector<Stream>& streams_;
    bool full_patience_;
    std::vector<Reference> references_;
    Seconds work_{0};
    Seconds wasted_{0};
};

}  // namespace gauntlet
