#include "runner/linux/fast/runtime/files.h"

#include <fcntl.h>
#include <sys/ioctl.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <span>

#include "runner/linux/fast/runtime/snapshot.h"

namespace gauntlet::fast {
namespace {

// The name within the run's folder, which is empty for the folder itself. Any other place ends the run.
const char* name_in_folder(const char* path) {
    constexpr std::size_t longest_name = 255;
    require(path[0] != '\0');
    if (path[0] == '.' && (path[1] == '/' || path[1] == '\0')) {
        for (++path; *path == '/';) ++path;
    }
    require(path[0] != '.' && std::strchr(path, '/') == nullptr && std::strlen(path) <= longest_name);
    return path;
}

long fill(struct stat& status, mode_t mode, std::size_t size, const void* identity) {
    status = {};
    status.st_ino = reinterpret_cast<Address>(identity) % (1U << 20U);
    status.st_mode = mode;
    status.st_size = as_word(size);
    status.st_blksize = page_bytes;
    status.st_blocks = as_word(page_above(size) / 512);
    return 0;
}

}  // namespace

void Files::begin(Batch& batch, const Batch::Order& order, const int* pipes) {
    batch_ = &batch;
    streams_[0] = {batch.inputs + order.input.start, order.input.size};
    streams_[1] = {batch.outputs + used_.outputs, 0,
                   std::min(batch.output_room, sizeof batch.outputs - used_.outputs)};
    streams_[2] = {batch.errors + used_.errors, 0, max_error_bytes};
    for (Opening& each : openings_) each.use = Opening::none;
    openings_[0] = {Opening::reading, &streams_[0], 0, pipes != nullptr, pipes != nullptr ? pipes[0] : 0};
    openings_[1] = {Opening::writing, &streams_[1], 0, pipes != nullptr, pipes != nullptr ? pipes[1] : 0};
    openings_[2] = {Opening::writing, &streams_[2], 0, true};
    file_count_ = 0;
    has_folder_ = order.files.size > 0;
    for (const Batch::File& given : std::span(batch.given + order.files.start, order.files.size)) {
        File& file = add(batch.inputs + given.name.start);
        file.bytes = batch.inputs + given.bytes.start;
        file.size = given.bytes.size;
    }
}

void Files::end(Batch::Answer& answer) {
    for (const int number : {0, 1}) {
        if (openings_[number].use != Opening::none) close(number);
    }
    const auto take = [](std::uint32_t& used, std::size_t size) {
        const Extent extent{used, static_cast<std::uint32_t>(size)};
        used += extent.size;
        return extent;
    };
    const auto keep = [&](const char* bytes, std::size_t size) {
        std::memcpy(batch_->written_bytes + used_.file_bytes, bytes, size);
        return take(used_.file_bytes, size);
    };
    answer.output = take(used_.outputs, streams_[1].size);
    answer.errors = take(used_.errors, streams_[2].size);
    answer.files = {used_.files, 0};
    for (const File& file : std::span(files_, file_count_)) {
        if (file.room == 0) continue;
        batch_->written[used_.files++] = {keep(file.name, std::strlen(file.name)),
                                          keep(file.bytes, file.size)};
        ++answer.files.size;
    }
}

bool Files::has_room() const {
    return used_.outputs <= sizeof batch_->outputs / 4 &&
           used_.errors + max_error_bytes <= sizeof batch_->errors &&
           used_.file_bytes + sizeof contents_ + sizeof files_ <= sizeof batch_->written_bytes;
}

Files::Opening& Files::opening(int number) {
    require(number >= 0 && number < max_openings && openings_[number].use != Opening::none);
    return openings_[number];
}

Files::File* Files::find(const char* name) {
    for (File& file : std::span(files_, file_count_)) {
        if (std::strcmp(file.name, name) == 0) return &file;
    }
    return nullptr;
}

Files::File& Files::add(const char* name) {
    const std::size_t length = std::strlen(name);
    require(file_count_ < Batch::max_files_a_run && length < sizeof(File::name));
    File& file = files_[file_count_++] = {};
    std::memcpy(file.name, name, length);
    return file;
}

// A file has one writer, and is only ever written at its end.
void Files::prepare_for_writing(File& file, int flags) {
    for (const Opening& other : openings_) require(other.use != Opening::writing || other.file != &file);
    if ((flags & O_TRUNC) != 0) file.size = 0;
    require(file.size == 0 || (file.room > 0 && (flags & O_APPEND) != 0));
    file.bytes = contents_[&file - files_];
    file.room = Batch::max_written_bytes;
}

long Files::open(const char* path, int flags) {
    const char* name = name_in_folder(path);
    const bool writes = (flags & O_ACCMODE) == O_WRONLY;
    const int understood = O_CLOEXEC | (writes ? O_WRONLY | O_CREAT | O_TRUNC | O_APPEND : 0);
    require(name[0] != '\0' && (flags & ~understood) == 0 && (has_folder_ || !writes));
    File* file = find(name);
    if (file == nullptr && (flags & O_CREAT) == 0) return -ENOENT;
    if (file == nullptr) file = &add(name);
    if (writes) prepare_for_writing(*file, flags);
    int number = 0;
    while (number < max_openings && openings_[number].use != Opening::none) ++number;
    require(number > 2 && number < max_openings);
    openings_[number] = {writes ? Opening::writing : Opening::reading, file};
    return number;
}

long Files::close(int number) {
    Opening& closed = opening(number);
    if (closed.pipe != 0) kernel(SYS_close, closed.pipe);
    closed.use = Opening::none;
    return 0;
}

long Files::read(int number, char* into, std::size_t size) {
    Opening& from = opening(number);
    require(from.use == Opening::reading);
    if (from.pipe != 0) {
        // The kernel cannot write to a page that is not open.
        const long count = kernel(SYS_read, from.pipe, from_pipe_, std::min(size, sizeof from_pipe_));
        require(count >= 0);
        std::memcpy(into, from_pipe_, count);
        return count;
    }
    if (from.position >= from.file->size) return 0;
    size = std::min(size, from.file->size - from.position);
    std::memcpy(into, from.file->bytes + from.position, size);
    from.position += size;
    return as_word(size);
}

long Files::write(int number, const char* from, std::size_t size) {
    const Opening& to = opening(number);
    require(to.use == Opening::writing);
    File& file = *to.file;
    const std::size_t kept = std::min(size, file.room - file.size);
    if (kept < size && number != 2) end_run(Setback::near_limit);
    std::memcpy(file.bytes + file.size, from, kept);
    file.size += kept;
    if (to.pipe != 0) require(kernel(SYS_write, to.pipe, from, size) == as_word(size));
    return as_word(size);
}

long Files::seek(int number, long offset, int from) {
    Opening& in = opening(number);
    if (in.is_pipe) return -ESPIPE;
    if (in.use == Opening::writing) {
        require(offset == 0 && (from == SEEK_CUR || from == SEEK_END));
        return as_word(in.file->size);
    }
    require(from == SEEK_SET || from == SEEK_CUR || from == SEEK_END);
    if (from != SEEK_SET) offset += as_word(from == SEEK_CUR ? in.position : in.file->size);
    if (offset < 0) return -EINVAL;
    in.position = offset;
    return offset;
}

long Files::describe(int number, struct stat& status) {
    const Opening& of = opening(number);
    if (of.is_pipe) return fill(status, S_IFIFO | 0600, 0, of.file);
    return fill(status, S_IFREG | (number > 2 ? 0600 : 0777), of.file->size, of.file);
}

long Files::describe(const char* path, struct stat& status) {
    const char* name = name_in_folder(path);
    if (name[0] == '\0') return fill(status, S_IFDIR | 0700, page_bytes, this);
    const File* file = find(name);
    return file == nullptr ? -ENOENT : fill(status, S_IFREG | 0600, file->size, file);
}

long Files::control(int number, unsigned request, int* answer) {
    const Opening& of = opening(number);
    if (request == TCGETS || request == TIOCGWINSZ) return -ENOTTY;
    require(request == FIONREAD && of.use == Opening::reading);
    int unread = static_cast<int>(of.file->size - of.position);
    if (of.pipe != 0) require(kernel(SYS_ioctl, of.pipe, FIONREAD, &unread) == 0);
    *answer = unread;
    return 0;
}

const Files::File& Files::readable(int number) {
    const Opening& of = opening(number);
    require(of.use == Opening::reading && !of.is_pipe);
    return *of.file;
}

}  // namespace gauntlet::fast
