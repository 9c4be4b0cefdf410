#include "stress/schedule.h"

#include <algorithm>
#include <limits>

namespace gauntlet {
namespace {

constexpr Seconds slice_time{0.005};
constexpr std::uint64_t longest_slice = 512;

// The top rung opens after this part of the budget, and of a long budget as if it were the usual one.
constexpr double climb = 0.15;
constexpr Seconds climb_time_basis{10};
constexpr std::uint64_t usual_cases = 3000;

// In the model, starting the programs costs as much as this many values do.
constexpr double values_a_start = 500;

// Parts of the time. Until `hurry_until`, a first pass of cheap cases at full size gets half of the work,
// which comes to about the share of its rung. Full size may be too dear, so those below get a head start too.
constexpr double cheap_case = 0.1;
constexpr double hurry_until = 0.5;
constexpr double lower_pass = 0.04;

bool is_full_size_edges(const Stream& stream, std::size_t rungs) {
    return stream.kind == Stream::Kind::edges && stream.source == 0 && stream.rung + 1 == rungs;
}

bool shares_rung(const Stream& stream, const Stream& edges) {
    return (stream.kind == Stream::Kind::random || stream.kind == Stream::Kind::edges) &&
           stream.source == edges.source && stream.rung == edges.rung;
}

}  // namespace

Schedule::Schedule(const std::vector<Stream>& streams, std::size_t rungs, Budget budget)
    : streams_(streams), rungs_(rungs), budget_(budget), accounts_(streams.size()) {}

bool Schedule::is_ready(std::size_t stream) const {
    const Stream& of = streams_[stream];
    return of.kind != Stream::Kind::probe && of.rung < open_rungs_ && accounts_[stream].next < of.length;
}

double Schedule::progress(Seconds elapsed) const {
    return budget_.cases
               ? static_cast<double>(issued_) / static_cast<double>(std::min(*budget_.cases, usual_cases))
               : elapsed / std::min(budget_.time.value_or(climb_time_basis), climb_time_basis);
}

std::optional<std::size_t> Schedule::due_probe(Seconds elapsed) const {
    if (probe_is_out_ || open_rungs_ == rungs_) return std::nullopt;
    const double height = static_cast<double>(open_rungs_) / static_cast<double>(rungs_);
    if (issued_ == 0 || progress(elapsed) < climb * height * height) return std::nullopt;
    return std::ranges::find_if(streams_,
                                [&](const Stream& stream) {
                                    return stream.kind == Stream::Kind::probe && stream.rung == open_rungs_;
                                }) -
           streams_.begin();
}

std::uint64_t Schedule::timely_count(std::size_t stream) const {
    const Account& account = accounts_[stream];
    const double fitting = slice_time / std::max(account.per_case, Seconds(1e-7));
    return std::clamp<std::uint64_t>(static_cast<std::uint64_t>(fitting), 1, account.longest_slice);
}

std::uint64_t Schedule::turn_length(std::size_t stream) const {
    const Stream& of = streams_[stream];
    const std::uint64_t left =
        (is_in_first_pass(stream) ? of.first_pass : of.length) - accounts_[stream].next;
    if (!budget_.cases) return std::min(left, timely_count(stream));
    const auto modelled = static_cast<std::uint64_t>(static_cast<double>(issued_) / 64 / cost(stream, 1));
    return std::min(left, std::clamp<std::uint64_t>(modelled, 1, longest_slice));
}

double Schedule::cost(std::size_t stream, std::uint64_t count) const {
    const double each =
        budget_.cases
            ? 1 + static_cast<double>(std::min<std::uint64_t>(streams_[stream].scale.size, 1'000'000)) /
                      values_a_start
            : accounts_[stream].per_case.count();
    return each * static_cast<double>(count);
}

bool Schedule::is_in_first_pass(std::size_t stream) const {
    return accounts_[stream].next < streams_[stream].first_pass;
}

// Its rung rests for that afterwards.
bool Schedule::is_hurried(std::size_t stream, Seconds elapsed) const {
    if (budget_.cases || !budget_.time || streams_[stream].source != 0 || !is_in_first_pass(stream))
        return false;
    const Account& account = accounts_[stream];
    if (!is_full_size_edges(streams_[stream], rungs_))
        return cost(stream, account.next + 1) <= lower_pass * budget_.time->count();
    return account.per_case <= cheap_case * *budget_.time && elapsed < hurry_until * *budget_.time &&
           full_size_work_ + cost(stream, 1) <= other_work_;
}

double Schedule::weight_of(const Slice& slice) const {
    const Stream& of = streams_[slice.stream];
    if (slice.first >= of.first_pass) return of.weight;
    double weight = 0;
    for (const Stream& other : streams_) weight += shares_rung(other, of) ? other.weight : 0;
    return weight;
}

void Schedule::charge(const Slice& slice, double amount) {
    const Stream& of = streams_[slice.stream];
    const bool is_first_pass = slice.first < of.first_pass;
    const double used = amount / weight_of(slice);
    accounts_[slice.stream].used += used;
    for (std::size_t other = 0; is_first_pass && other < streams_.size(); ++other) {
        if (other != slice.stream && shares_rung(streams_[other], of)) accounts_[other].used += used;
    }
    (is_first_pass && is_full_size_edges(of, rungs_) ? full_size_work_ : other_work_) += amount;
}

bool Schedule::start_turn(Seconds elapsed) {
    if (const std::optional<std::size_t> probe = due_probe(elapsed)) {
        probe_is_out_ = true;
        turn_ = {*probe, 0, 1};
        return true;
    }
    double earliest = std::numeric_limits<double>::infinity();
    for (std::size_t stream = 0; stream < streams_.size(); ++stream) {
        // Until its first case is back, nobody knows what a stream costs, and it could hold up every worker.
        const bool is_on_trial =
            !budget_.cases && accounts_[stream].next > 0 && accounts_[stream].longest_slice == 1;
        if (!is_ready(stream) || is_on_trial) continue;
        // Whatever it costs, the largest input is tried.
        const Account& account = accounts_[stream];
        const bool is_largest = is_full_size_edges(streams_[stream], rungs_) && account.next == 0;
        if (is_largest && rungs_ == 1 && progress(elapsed) < climb) continue;  // no ladder has held it back
        const double end = (is_largest && issued_ > 0) || is_hurried(stream, elapsed)
                               ? 0
                               : account.used + cost(stream, 1) / weight_of({stream, account.next});
        if (end >= earliest) continue;
        earliest = end;
        turn_ = {stream, account.next, turn_length(stream)};
    }
    if (turn_.count == 0) return false;
    accounts_[turn_.stream].next += turn_.count;
    charge(turn_, cost(turn_.stream, turn_.count));
    return true;
}

std::optional<Slice> Schedule::next(std::uint64_t most, Seconds elapsed) {
    if (most == 0 || (budget_.cases && probe_is_out_)) return std::nullopt;
    if (turn_.count == 0 && !start_turn(elapsed)) return std::nullopt;
    const Slice slice{turn_.stream, turn_.first, std::min({turn_.count, most, timely_count(turn_.stream)})};
    turn_.first += slice.count;
    turn_.count -= slice.count;
    issued_ += slice.count;
    return slice;
}

void Schedule::finished(const Slice& slice, Seconds took) {
    if (streams_[slice.stream].kind == Stream::Kind::probe) {
        open_rung(took);
        return;
    }
    Account& account = accounts_[slice.stream];
    if (!budget_.cases) charge(slice, took.count() - cost(slice.stream, slice.count));
    const Seconds each = took / static_cast<double>(slice.count);
    account.per_case = account.longest_slice == 1 ? each : (account.per_case + each) / 2;
    account.longest_slice = std::min(4 * account.longest_slice, longest_slice);
}

// New streams start level with the others, so that they have no past to catch up on.
void Schedule::open_rung(Seconds probe_time) {
    double now = std::numeric_limits<double>::infinity();
    for (std::size_t stream = 0; stream < streams_.size(); ++stream) {
        if (is_ready(stream)) now = std::min(now, accounts_[stream].used);
    }
    for (std::size_t stream = 0; stream < streams_.size(); ++stream) {
        if (streams_[stream].rung == open_rungs_) accounts_[stream] = {.used = now, .per_case = probe_time};
    }
    ++open_rungs_;
    probe_is_out_ = false;
}

}  // namespace gauntlet
