// The files and pipes that stand behind a program's standard streams.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/descriptor.h"

namespace gauntlet {

// A regular file in memory. The sealed one holds `bytes`, and nobody can change it.
Descriptor memory_file();
Descriptor sealed_file(std::string_view bytes);
Descriptor reopened_for_reading(const Descriptor& file);

// Sealed files for inputs. Programs take turns at one input, so the last file is used again if it fits.
class InputFiles {
public:
    Descriptor holding(std::string_view bytes);

private:
    std::string hash_;
    Descriptor last_;
};

// A file in memory that is mapped here, and whose size a program cannot change.
class SharedMemory {
public:
    explicit SharedMemory(std::size_t size);
    SharedMemory(const SharedMemory&) = delete;
    SharedMemory& operator=(const SharedMemory&) = delete;
    ~SharedMemory();

    int descriptor() const { return file_.get(); }
    void* address() const { return address_; }

private:
    Descriptor file_ = memory_file();
    std::size_t size_;
    void* address_ = nullptr;
};

// The first `limit` bytes, whatever the file's position.
std::string file_contents(int file, std::size_t limit);

struct Pipe {
    Pipe();

    Descriptor reading;
    Descriptor writing;
};

void make_non_blocking(const Descriptor& descriptor);

// Keeps the start and the end of a text of any length, and from between them the first passage that opens
// with one of the `alarms`.
class HeadAndTail {
public:
    explicit HeadAndTail(std::vector<std::string> alarms = {}) : alarms_(std::move(alarms)) {}

    void add(std::string_view bytes);
    std::string text() const;

private:
    std::vector<std::string> alarms_;
    std::string head_;
    std::string passage_;
    std::string tail_;
    std::size_t dropped_ = 0;
};

// Takes what a non-blocking pipe holds now, and closes it once its writers have. Empty if there is nothing.
std::string take_available(Descriptor& pipe);

}  // namespace gauntlet
