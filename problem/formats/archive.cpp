// Links are made last, when every folder already exists as a real one. So nothing is written through a link.
#include "problem/formats/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <clocale>
#include <map>
#include <memory>

#include "base/descriptor.h"
#include "base/error.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "base/units.h"

namespace gauntlet {
namespace {

constexpr std::size_t most_entries = 200'000;
constexpr std::size_t block_size = 1 << 16;

// libarchive gives up on names that the thread's locale cannot spell.
class Utf8Names {
public:
    Utf8Names() : utf8_(newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)), before_(uselocale(utf8_)) {}
    Utf8Names(const Utf8Names&) = delete;
    Utf8Names& operator=(const Utf8Names&) = delete;
    ~Utf8Names() {
        uselocale(before_);
        if (utf8_ != nullptr) freelocale(utf8_);
    }

private:
    locale_t utf8_;
    locale_t before_;
};

class Unpacker {
public:
    Unpacker(fs::path file, const fs::path& folder, std::uint64_t most_bytes)
        : file_(std::move(file)), folder_(fs::canonical(folder)), most_bytes_(most_bytes) {}

    void run() {
        archive_read_support_format_zip_seekable(reader_.get());
        if (archive_read_open_filename(reader_.get(), file_.c_str(), block_size) != ARCHIVE_OK)
            fail_to_read();
        archive_entry* entry = nullptr;
        for (std::size_t count = 0;; ++count) {
            const int status = archive_read_next_header(reader_.get(), &entry);
            if (status == ARCHIVE_EOF) break;
            if (status < ARCHIVE_WARN || archive_entry_pathname(entry) == nullptr) fail_to_read();
            if (count == most_entries) refuse(fmt::format("it has over {} entries", with_commas(count)));
            take(entry);
        }
        make_links();
    }

private:
    [[noreturn]] void refuse(const std::string& why) const {
        throw UserError(fmt::format("{}: refused: {}", display_path(file_), why));
    }

    [[noreturn]] void fail_to_read() const {
        const char* why = archive_error_string(reader_.get());
        throw UserError(fmt::format("{}: cannot read this archive: {}", display_path(file_),
                                    why == nullptr ? "it is damaged" : why));
    }

    [[noreturn]] void fail_to_write(const fs::path& name, std::error_code error) const {
        for (const std::errc fault : {std::errc::file_exists, std::errc::not_a_directory,
                                      std::errc::is_a_directory, std::errc::filename_too_long}) {
            if (error == fault) refuse(fmt::format("the entry '{}': {}", name.string(), error.message()));
        }
        throw MachineError(fmt::format("cannot write {}: {}", (folder_ / name).string(), error.message()));
    }

    void take(archive_entry* entry) {
        const fs::path name = archive_entry_pathname(entry);
        if (name.is_absolute() || std::ranges::count(name, fs::path("..")) > 0)
            refuse(fmt::format("the entry '{}' leads outside the archive", name.string()));
        const auto type = archive_entry_filetype(entry);
        std::error_code error;
        fs::create_directories(folder_ / (type == AE_IFDIR ? name : name.parent_path()), error);
        if (error) fail_to_write(name, error);
        if (type == AE_IFLNK && archive_entry_symlink(entry) != nullptr) {
            links_[name] = archive_entry_symlink(entry);
        } else if (type == AE_IFREG) {
            copy_data(name, archive_entry_size(entry));
        } else if (type != AE_IFDIR) {
            refuse(fmt::format("the entry '{}' is neither a file, a folder nor a link", name.string()));
        }
    }

    void make_room(std::uint64_t bytes) const {
        if (bytes > most_bytes_ - written_)
            refuse(fmt::format("it unpacks to more than {}; GAUNTLET_UNPACK_LIMIT sets that size",
                               format_bytes(most_bytes_)));
    }

    // The stated size saves unpacking an honest giant, but it may be a lie.
    void copy_data(const fs::path& name, std::uint64_t stated_size) {
        make_room(stated_size);
        const Descriptor target(
            open((folder_ / name).c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644));
        if (!target) fail_to_write(name, {errno, std::generic_category()});
        for (char block[block_size];;) {
            throw_if_interrupted();
            const la_ssize_t count = archive_read_data(reader_.get(), block, sizeof block);
            if (count == 0) return;
            if (count < 0) fail_to_read();
            make_room(count);
            written_ += count;
            if (!write_all(target.get(), std::string_view(block, count)))
                fail_to_write(name, {errno, std::generic_category()});
        }
    }

    void make_links() const {
        std::error_code error;
        for (const auto& [name, target] : links_) {
            fs::create_symlink(target, folder_ / name, error);
            if (error) fail_to_write(name, error);
        }
        // One link may lead through another, so only the system can say where each ends.
        for (const auto& [name, target] : links_) {
            const fs::path end = fs::canonical(folder_ / name, error);
            if (target.is_absolute() || error || !is_within(end, folder_))
                refuse(fmt::format("the link '{}' to '{}' leads outside the archive, or to nothing",
                                   name.string(), target.string()));
        }
    }

    Utf8Names names_;
    fs::path file_;
    fs::path folder_;
    std::uint64_t most_bytes_;
    std::uint64_t written_ = 0;
    std::map<fs::path, fs::path> links_;
    std::unique_ptr<archive, int (*)(archive*)> reader_{archive_read_new(), archive_read_free};
};

}  // namespace

bool is_zip(const fs::path& file) {
    char start[2] = {};
    return is_file(file) && read(Descriptor(open(file.c_str(), O_RDONLY | O_CLOEXEC)).get(), start, 2) == 2 &&
           std::string_view(start, 2) == "PK";
}

void unpack_zip(const fs::path& file, const fs::path& folder, std::uint64_t most_bytes) {
    Unpacker(file, folder, most_bytes).run();
}

}  // namespace gauntlet
