// What the kernel would know of a fresh process's files: its standard streams, and the job's files in its
// folder. Each call answers as the system call of that name, or ends the run.
#pragma once

#include <sys/stat.h>

#include "runner/linux/fast/protocol.h"

namespace gauntlet::fast {

class Files {
public:
    // Standard input and output are `pipes` in a conversation, and otherwise regular files.
    void begin(Batch& batch, const Batch::Order& order, const int* pipes);
    // Closes the pipes, and says where in the batch the run's output lies.
    void end(Batch::Answer& answer);
    // What the next run writes goes after that of the last one.
    void begin_batch() { used_ = {}; }
    bool has_room() const;

    long open(const char* path, int flags);
    long close(int number);
    long read(int number, char* into, std::size_t size);
    long write(int number, const char* from, std::size_t size);
    long seek(int number, long offset, int from);
    long describe(int number, struct stat& status);
    long describe(const char* path, struct stat& status);
    long control(int number, unsigned request, int* answer);

    struct File {
        char* bytes;
        std::size_t size;
        std::size_t room;  // 0 unless the run has opened it for writing
        char name[40];
    };
    // For mmap.
    const File& readable(int number);

private:
    struct Opening {
        enum Use { none, reading, writing } use;
        File* file;
        std::size_t position;
        bool is_pipe;
        int pipe;  // the real descriptor, or 0
    };
    static constexpr int max_openings = 16;

    Opening& opening(int number);
    File* find(const char* name);
    File& add(const char* name);
    void prepare_for_writing(File& file, int flags);

    Batch* batch_;
    File streams_[3];
    File files_[Batch::max_files_a_run];
    std::size_t file_count_;
    bool has_folder_;  // only a job with files may make more
    Opening openings_[max_openings];
    struct {
        std::uint32_t outputs, errors, files, file_bytes;
    } used_;
    char contents_[Batch::max_files_a_run][Batch::max_written_bytes];
    char from_pipe_[1U << 16U];
};

}  // namespace gauntlet::fast
