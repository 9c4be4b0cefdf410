#include "runner/linux/fast/fast_conversation.h"

#include <algorithm>

namespace gauntlet::fast {
namespace {

constexpr Seconds time_after_rejection{0.002};

bool ended_well(const Conversation& talk, const FastConversation::IsContent& is_content) {
    return talk.solution.succeeded() && talk.interactor.ending == Ending::exited &&
           is_content(talk.interactor);
}

bool went_alike(const Conversation& one, const Conversation& other) {
    return one.solution.output == other.solution.output && one.interactor.files == other.interactor.files;
}

}  // namespace

FastConversation::FastConversation(const Executable& solution, const Executable& interactor, LaunchMode mode,
                                   const BuildCache& cache, Sandbox& sandbox)
    : solution_{Account(solution)}, interactor_{Account(interactor)} {
    const auto serve = [&](const Executable& program, Side& side) {
        const ServerCommands commands = server_commands(program, mode, cache, sandbox);
        if (commands.empty() || !commands.front().takes_batches) return false;
        side.server = std::make_unique<SnapshotServer>(commands.front(), sandbox.hidden());
        return true;
    };
    if (!serve(solution, solution_) || !serve(interactor, interactor_)) fall();
}

void FastConversation::fall() {
    solution_.server.reset();
    interactor_.server.reset();
}

// Nothing if it must be fresh.
std::optional<FastConversation::Attempt> FastConversation::attempt(const Party& solution,
                                                                   const Party& interactor,
                                                                   const IsContent& is_content) {
    std::optional<Room> room = solution_.account.room_within(solution.limits);
    std::optional<Room> interactor_room = interactor_.account.room_within(interactor.limits);
    if (!solution_.server || !room || !interactor_room || !Server::takes(solution.job) ||
        !Server::takes(interactor.job))
        return std::nullopt;
    const Clock::time_point start = Clock::now();
    SnapshotServer& asker = *solution_.server;
    SnapshotServer& answerer = *interactor_.server;
    Setback setback = asker.wake(solution.limits);
    if (setback == Setback::none) setback = answerer.wake(interactor.limits);
    std::vector<RunResult> results;
    if (setback == Setback::none) {
        // Each side's time includes its waiting for the other.
        if (asker.is_new() || answerer.is_new()) room->time = room->first_time;
        interactor_room->time = room->time;
        // The reading ends stay open here, so that writing to a side that has ended does not fail.
        Pipe questions;
        Pipe answers;
        answerer.begin_talking(interactor.job, *interactor_room, questions.reading.get(),
                               answers.writing.get());
        asker.begin_talking(solution.job, *room, answers.reading.get(), questions.writing.get());
        questions.writing.reset();
        answers.writing.reset();
        setback = answerer.end_talking(interactor.job, *interactor_room, results);
        const bool is_accepted = setback == Setback::none && is_content(results.front());
        // A solution that has been rejected may wait or spin for ever.
        if (!is_accepted) room->time = std::min(room->time, time_after_rejection);
        const Setback own = asker.end_talking(solution.job, *room, results);
        if (setback == Setback::none && own != Setback::none) setback = is_accepted ? own : Setback::crashed;
    }
    Attempt made{setback};
    if (setback == Setback::none) made.talk = {std::move(results[1]), std::move(results[0])};
    made.talk.interactor.output.clear();
    const bool counts = setback == Setback::none && ended_well(made.talk, is_content);
    solution_.account.enter_fast({&made.talk.solution, counts ? 1U : 0U}, since(start), !counts);
    return made;
}

Conversation FastConversation::run(const Party& solution, const Party& interactor,
                                   const IsContent& is_content,
                                   const std::function<Conversation()>& converse_fresh) {
    std::optional<Attempt> fast = attempt(solution, interactor, is_content);
    const bool has_result = fast && fast->setback == Setback::none;
    const bool passed = has_result && ended_well(fast->talk, is_content);
    if (passed && !solution_.account.is_check_due()) return std::move(fast->talk);

    const Clock::time_point start = Clock::now();
    Conversation truth = converse_fresh();
    solution_.account.enter_fresh(truth.solution);
    interactor_.account.enter_fresh(truth.interactor);
    const bool is_well = ended_well(truth, is_content);
    if (passed) {
        // A pair that draws random numbers may go on as it is, if it does so within its servers too.
        const auto is_random = [&] {
            std::optional<Attempt> again = attempt(solution, interactor, is_content);
            if (!again || again->setback != Setback::none) return false;
            if (ended_well(again->talk, is_content)) return !went_alike(again->talk, fast->talk);
            truth = std::move(again->talk);
            return false;
        };
        if (!is_well || (!went_alike(truth, fast->talk) && !is_random())) fall();
        solution_.account.enter_check(since(start));
    } else if (fast && is_well && fast->setback != Setback::near_limit) {
        fall();
        // It may fail by chance, so the caller must hear that it did.
        if (has_result) return std::move(fast->talk);
    }
    return truth;
}

}  // namespace gauntlet::fast
