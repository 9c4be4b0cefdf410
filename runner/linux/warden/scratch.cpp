#include "runner/linux/warden/scratch.h"

#include <sys/statvfs.h>

#include <set>

#include "runner/linux/warden/folder_entries.h"

namespace gauntlet::warden {

std::uint64_t scratch_bytes(const std::vector<int>& processes) {
    std::uint64_t bytes = folder_bytes(AT_FDCWD);
    struct stat here {};
    if (processes.empty() || stat(".", &here) != 0) return bytes;
    std::set<ino_t> counted;
    for (const int process : processes) {
        const std::string descriptors = "/proc/" + std::to_string(process) + "/fd/";
        for (const std::string& number : entry_names(AT_FDCWD, descriptors.c_str())) {
            struct stat file {};
            if (stat((descriptors + number).c_str(), &file) == 0 && file.st_nlink == 0 &&
                file.st_dev == here.st_dev && counted.insert(file.st_ino).second)
                bytes += bytes_on_disk(file);
        }
    }
    return bytes;
}

bool is_disk_full() {
    // A file system refuses a write some way before its last block.
    constexpr std::uint64_t margin = 1U << 20U;
    struct statvfs disk {};
    if (statvfs(".", &disk) != 0) return false;
    const std::uint64_t free_blocks = geteuid() == 0 ? disk.f_bfree : disk.f_bavail;
    return (disk.f_blocks > 0 && free_blocks * disk.f_frsize < margin) ||
           (disk.f_files > 0 && disk.f_ffree == 0);
}

}  // namespace gauntlet::warden
