#include "tests/command.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>
#include <thread>

#include "base/error.h"
#include "base/places.h"
#include "base/text.h"
#include "runner/build/toolchain.h"

namespace gauntlet {
namespace {

std::vector<char*> pointers_to(Words& words) {
    std::vector<char*> pointers;
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    return pointers;
}

// A later setting of a name wins.
Words merged_environment(const Words& settings) {
    std::map<std::string, std::string> by_name;
    const auto add = [&](const std::string& setting) {
        by_name[setting.substr(0, setting.find('='))] = setting;
    };
    for (char** setting = environ; *setting != nullptr; ++setting) add(*setting);
    for (const std::string& setting : settings) add(setting);
    Words merged;
    for (const auto& [name, setting] : by_name) merged.push_back(setting);
    return merged;
}

}  // namespace

Document Printed::json() const {
    const nlohmann::json value = nlohmann::json::parse(out, nullptr, false);
    EXPECT_TRUE(value.is_object() && value.value("format", 0) == 1) << *this;
    return Document(value);
}

std::ostream& operator<<(std::ostream& stream, const Printed& printed) {
    constexpr std::size_t longest = 6000;
    return stream << "exit status " << printed.status << "\n"
                  << shortened(printed.out, longest) << shortened(printed.err, longest);
}

Process::Process(const Words& words, const fs::path& folder, const Words& environment) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (streams_.path() / "out").c_str(),
                                     O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (streams_.path() / "err").c_str(),
                                     O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    Words arguments = words;
    Words settings = merged_environment(environment);
    const int error = posix_spawnp(&id_, arguments.front().c_str(), &actions, nullptr,
                                   pointers_to(arguments).data(), pointers_to(settings).data());
    posix_spawn_file_actions_destroy(&actions);
    errno = error;
    if (error != 0) throw_errno("start " + words.front());
}

Process::~Process() {
    if (id_ == 0) return;
    signal(SIGKILL);
    waitpid(id_, nullptr, 0);
}

void Process::signal(int number) const {
    if (id_ != 0) kill(id_, number);
}

std::string Process::errors_so_far() const {
    return read_file(streams_.path() / "err");
}

Printed Process::wait() {
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
            read_file(streams_.path() / "out"), errors_so_far()};
}

CommandTest::CommandTest() : folder_(root_.path() / "work"), scratch_(root_.path() / "scratch") {
    fs::create_directory(folder_);
    fs::create_directory(scratch_);
    environment = {"TMPDIR=" + scratch_.string(), "XDG_CONFIG_HOME=" + (root_.path() / "config").string(),
                   "GAUNTLET_CACHE=" + (executable().parent_path().parent_path() / "test-cache").string()};
}

fs::path CommandTest::executable() {
    return own_executable().parent_path() / "gauntlet";
}

fs::path CommandTest::data(const std::string& name) {
    return fs::path(GAUNTLET_SOURCE_DIR) / "tests/data" / name;
}

std::string CommandTest::write(const std::string& name, std::string_view text) const {
    write_file(folder_ / name, text);
    return name;
}

std::string CommandTest::copy(const std::string& data_name, const std::string& name) const {
    const std::string target = name.empty() ? fs::path(data_name).filename().string() : name;
    fs::create_directories((folder_ / target).parent_path());
    fs::copy(
        data(data_name), folder_ / target,
        fs::copy_options::recursive | fs::copy_options::copy_symlinks | fs::copy_options::overwrite_existing);
    return target;
}

Process CommandTest::start(Words arguments) const {
    arguments.insert(arguments.begin(), executable());
    return {arguments, folder_, environment};
}

Printed CommandTest::shell(const std::string& line) const {
    const std::string path =
        "PATH=" + executable().parent_path().string() + ":" + environment_variable("PATH");
    return Process({"bash", "-c", line}, folder_, environment + Words{path}).wait();
}

Document CommandTest::judge_one(const std::string& program, std::string_view input, std::string_view answer,
                                const Words& options) const {
    write("one.out", answer);
    return gauntlet(Words{"judge", program, "--json", "--case", write("one.in", input)} + options).json();
}

std::string CommandTest::verdict(const std::string& program, std::string_view input, std::string_view answer,
                                 const Words& options) const {
    const Document document = judge_one(program, input, answer, options);
    if (!document.contains("results") || document["results"].empty()) return document.dump();
    return document["results"][0]["verdict"];
}

Words operator+(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

bool eventually(const std::function<bool()>& condition) {
    const Clock::time_point deadline = after(Seconds(60));
    while (!condition()) {
        if (Clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return true;
}

}  // namespace gauntlet
