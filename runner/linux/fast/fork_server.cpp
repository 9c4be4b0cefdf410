// gauntlet's end of a fork server. Each run inherits three real files, which are reset from here.
#include <sys/wait.h>

#include "base/error.h"
#include "runner/linux/fast/server.h"
#include "runner/linux/streams.h"

namespace gauntlet::fast {
namespace {

void rewind_and_cut(const Descriptor& file, std::size_t size) {
    if (ftruncate(file.get(), static_cast<off_t>(size)) != 0 || lseek(file.get(), 0, SEEK_SET) != 0)
        throw_errno("reset a program's stream");
}

class ForkServer : public Server {
public:
    using Server::Server;

private:
    std::vector<int> streams(int socket) override {
        input_ = memory_file();
        output_ = memory_file();
        errors_ = memory_file();
        read_only_input_ = reopened_for_reading(input_);
        std::vector<int> streams = {read_only_input_.get(), output_.get(), errors_.get(), socket};
        if (command_.is_hardened) streams.push_back(trace_.descriptor());
        return streams;
    }

    Setback run_started(std::span<const Job> jobs, const Room& room,
                        std::vector<RunResult>& results) override {
        const Clock::time_point start = Clock::now();
        for (const Job& job : jobs) {
            if (!takes(job) || (&job != jobs.data() && since(start) > slice)) break;
            if (const Setback setback = run_one(job, room, results); setback != Setback::none) return setback;
        }
        return Setback::none;
    }

    void prepare(const Job& job) {
        trace_.clear();
        sandbox_.put_files(job);
        rewind_and_cut(input_, job.input.size());
        if (!write_all(input_.get(), job.input)) throw_errno("hold an input in memory");
        lseek(read_only_input_.get(), 0, SEEK_SET);
        rewind_and_cut(output_, 0);
        rewind_and_cut(errors_, 0);
    }

    std::string errors_text() const {
        if (command_.dead_thread_texts.empty()) return file_contents(errors_.get(), max_error_bytes);
        HeadAndTail errors(command_.alarms());
        errors.add(file_contents(errors_.get(), SIZE_MAX));
        return errors.text();
    }

    Setback run_one(const Job& job, const Room& room, std::vector<RunResult>& results) {
        prepare(job);
        std::string request(1, '\0');
        append_arguments(job, request);
        ForkReply reply{};
        const Clock::time_point start = Clock::now();
        send(request);
        if (const Setback setback = receive(&reply, sizeof reply, room.time); setback != Setback::none)
            return setback;
        if (reply.left_traces != 0) {
            stop();
            return Setback::unsupported;
        }
        // A JVM's peak would stand for all its later runs.
        if (reply.peak_kibibytes * kibibyte > room.memory) {
            stop();
            return Setback::near_limit;
        }
        std::map<std::string, std::string> files = sandbox_.wanted_files(job, room.output);
        const std::uint64_t left_bytes = sandbox_.bytes_held();
        if (left_bytes > 0 || !job.files.empty()) sandbox_.clear();
        const auto status = static_cast<int>(reply.wait_status);
        if (!WIFEXITED(status)) return WTERMSIG(status) == SIGXFSZ ? Setback::near_limit : Setback::crashed;

        RunResult result{.status = WEXITSTATUS(status),
                         .cpu = std::chrono::microseconds(reply.cpu_microseconds),
                         .wall = since(start),
                         .output = file_contents(output_.get(), room.output + 1),
                         .errors = errors_text(),
                         .files = std::move(files),
                         .fresh = false,
                         .trace = trace_.trace()};
        // Unlike a pipe, the file for standard error can fill up, and so make the program fail.
        if (result.cpu > room.time || result.output.size() > room.output || left_bytes > room.output ||
            lseek(errors_.get(), 0, SEEK_END) > static_cast<off_t>(room.output))
            return Setback::near_limit;
        notice_reports(command_, result);
        if (result.ending != Ending::exited) return Setback::near_limit;
        results.push_back(std::move(result));
        return Setback::none;
    }

    Descriptor input_;
    Descriptor read_only_input_;
    Descriptor output_;
    Descriptor errors_;
    TraceFile trace_;
};

}  // namespace

std::unique_ptr<Server> make_fork_server(const ServerCommand& command, const std::vector<fs::path>& hidden) {
    return std::make_unique<ForkServer>(command, hidden);
}

}  // namespace gauntlet::fast
