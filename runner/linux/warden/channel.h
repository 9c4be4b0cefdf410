// Sending and receiving whole messages, with descriptors attached. Used on both ends of a warden's socket.
#pragma once

#include <sys/socket.h>

#include <cstring>
#include <span>
#include <vector>

#include "base/descriptor.h"
#include "runner/linux/warden/protocol.h"

namespace gauntlet::warden {

constexpr std::size_t attachment_bytes = CMSG_SPACE(sizeof(int) * (max_streams + 1));

template <class Message>
std::string_view bytes_of(const Message& message) {
    return {reinterpret_cast<const char*>(&message), sizeof message};
}

// False if the other end is gone.
inline bool send_bytes(int socket, std::string_view bytes, std::span<const int> descriptors = {}) {
    alignas(cmsghdr) char attachments[attachment_bytes] = {};
    while (!bytes.empty()) {
        iovec part{const_cast<char*>(bytes.data()), bytes.size()};
        msghdr message{.msg_iov = &part, .msg_iovlen = 1};
        if (!descriptors.empty()) {
            message.msg_control = attachments;
            message.msg_controllen = CMSG_SPACE(descriptors.size_bytes());
            cmsghdr* header = CMSG_FIRSTHDR(&message);
            *header = {CMSG_LEN(descriptors.size_bytes()), SOL_SOCKET, SCM_RIGHTS};
            std::memcpy(CMSG_DATA(header), descriptors.data(), descriptors.size_bytes());
        }
        const ssize_t sent = sendmsg(socket, &message, MSG_NOSIGNAL);
        if (sent < 0 && errno == EINTR) continue;
        if (sent < 0) return false;
        bytes.remove_prefix(sent);
        descriptors = {};
    }
    return true;
}

// False if the other end is gone.
inline bool receive_bytes(int socket, void* into, std::size_t size,
                          std::vector<Descriptor>* attached = nullptr) {
    for (std::size_t done = 0; done < size;) {
        alignas(cmsghdr) char attachments[attachment_bytes];
        iovec part{static_cast<char*>(into) + done, size - done};
        msghdr message{.msg_iov = &part,
                       .msg_iovlen = 1,
                       .msg_control = attachments,
                       .msg_controllen = sizeof attachments};
        const ssize_t count = recvmsg(socket, &message, MSG_CMSG_CLOEXEC);
        if (count < 0 && errno == EINTR) continue;
        if (count <= 0) return false;
        done += count;
        const cmsghdr* header = CMSG_FIRSTHDR(&message);
        if (header == nullptr || attached == nullptr) continue;
        for (std::size_t at = 0; CMSG_LEN(at) < header->cmsg_len; at += sizeof(int)) {
            int number = 0;
            std::memcpy(&number, CMSG_DATA(header) + at, sizeof number);
            attached->emplace_back(number);
        }
    }
    return true;
}

}  // namespace gauntlet::warden
