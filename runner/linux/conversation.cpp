#include "runner/linux/conversation.h"

#include <poll.h>
#include <sys/ioctl.h>

#include <algorithm>
#include <optional>

#include "base/interrupt.h"
#include "runner/linux/process_state.h"
#include "runner/linux/streams.h"

namespace gauntlet {
namespace {

constexpr int poll_interval_ms = 5;
constexpr Seconds longest_poll{0.05};  // beyond that, gauntlet itself was suspended

// One of the two programs. We keep the reading end of its input open, so writing to it never fails.
struct Side {
    Side(const Speaker& who, std::string_view line_mark) : speaker(who), mark(line_mark) {
        make_non_blocking(input.writing);
        make_non_blocking(output.reading);
        make_non_blocking(error_pipe.reading);
        // The relay keeps the deadline. This one is only for a pair that talks slowly for ever.
        process = speaker.sandbox.start(speaker.command, speaker.arguments,
                                        {input.reading.get(), output.writing.get(), error_pipe.writing.get()},
                                        speaker.limits, 10 * speaker.limits.wall());
        output.writing.reset();
    }

    void deliver() {
        if (!has_mail()) return;
        const ssize_t count = write(input.writing.get(), &mail[delivered], mail.size() - delivered);
        if (count > 0) delivered += count;
        if (delivered < mail.size()) return;
        mail.clear();
        delivered = 0;
    }

    bool has_mail() const { return !result && !mail.empty(); }

    // It closed its output on purpose: one that is exiting is not asleep.
    bool has_hung_up() const { return !result && !output.reading && is_asleep(process); }

    bool waits_for_input() const {
        int unread = 0;
        ioctl(input.reading.get(), FIONREAD, &unread);
        return mail.empty() && unread == 0 && is_asleep(process);
    }

    bool has_unheard_output() const {
        int unheard = 0;
        return ioctl(output.reading.get(), FIONREAD, &unheard) == 0 && unheard > 0;
    }

    // In both, the output is looked at last, when it can no longer grow.
    bool is_idle() const { return result || (is_asleep(process) && !has_unheard_output()); }
    bool is_stuck() const {
        return !result && waits_for_input() && is_blocked_on_input(process) && !has_unheard_output();
    }

    void finish() {
        result = speaker.sandbox.finish();
        for (std::string part; !(part = take_available(error_pipe.reading)).empty();) errors.add(part);
        result->errors = errors.text();
        notice_reports(speaker.command, *result);
    }

    void cut_short(Ending ending) {
        if (result) return;
        speaker.sandbox.stop();
        finish();
        result->ending = ending;
    }

    const Speaker& speaker;
    std::string_view mark;
    Pipe input;
    Pipe output;
    Pipe error_pipe;
    int process = 0;
    std::string mail;  // for its input
    std::size_t delivered = 0;
    std::uint64_t said = 0;
    HeadAndTail errors{speaker.command.alarms()};
    std::optional<RunResult> result;
};

class Relay {
public:
    Relay(const Speaker& solution, const Speaker& interactor)
        : interactor_(interactor, "< "), solution_(solution, "> ") {}

    Conversation run(const std::function<bool(const RunResult&)>& accepted) {
        while (!solution_.result || !interactor_.result) {
            wait_and_relay();
            if (interactor_.result && !accepted(*interactor_.result)) return ended_by_interactor();
            if (interactor_.result && !solution_.has_mail()) solution_.input.writing.reset();
            if (solution_.result && !interactor_.result) settle_after_solution();
            if (was_quiet_) pass_on_hang_ups();
            if (silence_ > solution_.speaker.limits.wall() || is_deadlock()) end_silence();
        }
        solution_.result->output = std::move(said_by_solution_);
        return {*solution_.result, *interactor_.result, transcript_.text()};
    }

private:
    void wait_and_relay() {
        std::vector<pollfd> events;
        for (const Side* side : {&solution_, &interactor_}) {
            events.push_back({side->result ? -1 : side->speaker.sandbox.ended_descriptor(), POLLIN});
            events.push_back({side->output.reading.get(), POLLIN});
            events.push_back({side->error_pipe.reading.get(), POLLIN});
            events.push_back({side->has_mail() ? side->input.writing.get() : -1, POLLOUT});
        }
        const Clock::time_point start = Clock::now();
        was_quiet_ = poll(events.data(), events.size(), poll_interval_ms) == 0;
        throw_if_interrupted();
        // Exchanges are slower through us than on a judge, and far slower when a side has to queue for a
        // core. So only real pauses count.
        if (was_quiet_ && solution_.is_idle() && interactor_.is_idle())
            silence_ += std::min(since(start), longest_poll);
        serve(solution_, interactor_, &events[0]);
        serve(interactor_, solution_, &events[4]);
        solution_.deliver();
        interactor_.deliver();
    }

    void serve(Side& side, Side& other, const pollfd* events) {
        if (events[1].revents != 0) pass_on(side, other);
        if (events[2].revents != 0) side.errors.add(take_available(side.error_pipe.reading));
        if (events[0].revents != 0) side.finish();
        if (side.said > side.speaker.limits.output) side.cut_short(Ending::too_much_output);
        while (side.result && pass_on(side, other)) continue;
    }

    bool pass_on(Side& from, Side& to) {
        const std::string bytes = take_available(from.output.reading);
        from.said += bytes.size();
        if (!to.result) to.mail += bytes;
        if (&from == &solution_) said_by_solution_ += bytes;
        for (std::string_view rest = bytes; !rest.empty();) {
            if (open_line_ != &from) {
                if (open_line_ != nullptr) transcript_.add("\n");
                transcript_.add(from.mark);
            }
            const std::string_view line = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
            transcript_.add(line);
            rest.remove_prefix(line.size());
            open_line_ = line.back() == '\n' ? nullptr : &from;
        }
        return !bytes.empty();
    }

    // The interactor had heard of no failure, so its own came first, whatever the solution has done since.
    Conversation ended_by_interactor() {
        solution_.cut_short(Ending::stopped);
        if (!solution_.result->succeeded()) solution_.result->ending = Ending::stopped;
        return {*solution_.result, *interactor_.result, transcript_.text()};
    }

    // After a failure the interactor may still reject what was said before it, but sees no end of input.
    void settle_after_solution() {
        if (solution_.result->succeeded()) {
            if (!interactor_.has_mail()) interactor_.input.writing.reset();
            return;
        }
        idle_polls_ = interactor_.waits_for_input() ? idle_polls_ + 1 : 0;
        // A process that has just exited is not asleep, so its verdict is never missed.
        if (idle_polls_ >= 3) interactor_.cut_short(Ending::stopped);
    }

    void pass_on_hang_ups() {
        if (interactor_.has_hung_up() && !solution_.has_mail()) solution_.input.writing.reset();
        if (solution_.has_hung_up() && !interactor_.has_mail()) interactor_.input.writing.reset();
    }

    // The usual end of a forgotten flush. Waiting for the deadline would change nothing.
    bool is_deadlock() const {
        const bool is_open = solution_.input.writing && interactor_.input.writing;
        return was_quiet_ && is_open && solution_.is_stuck() && interactor_.is_stuck();
    }

    // A side that computes runs into its CPU limit, so the deadline is for when nobody does.
    void end_silence() {
        const auto is_busy = [](const Side& side) { return !side.result && !is_asleep(side.process); };
        if (is_busy(solution_) || is_busy(interactor_)) return;
        const bool solution_is_done = solution_.result && solution_.result->succeeded();
        const bool interactor_hangs =
            solution_is_done ||
            (!interactor_.result && is_napping(interactor_.process) && !is_napping(solution_.process));
        solution_.cut_short(interactor_hangs ? Ending::stopped : Ending::stalled);
        interactor_.cut_short(interactor_hangs ? Ending::stalled : Ending::stopped);
    }

    Side interactor_;
    Side solution_;
    HeadAndTail transcript_;
    std::string said_by_solution_;
    const Side* open_line_ = nullptr;
    Seconds silence_{0};
    int idle_polls_ = 0;
    bool was_quiet_ = false;
};

}  // namespace

Conversation converse(const Speaker& solution, const Speaker& interactor,
                      const std::function<bool(const RunResult&)>& accepted) {
    return Relay(solution, interactor).run(accepted);
}

}  // namespace gauntlet
