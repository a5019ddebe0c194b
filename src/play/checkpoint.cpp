#include "play/checkpoint.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "math/hash.hpp"
#include "scene/input_error.hpp"

namespace tatter {
namespace {

struct Head {
    std::array<char, 8> magic = {};
    std::uint32_t version = checkpoint_version;
    std::uint64_t length = 0;  // of the body
    std::uint64_t checksum = 0;

    void keep(Archive& archive) { archive.keep(magic, version, length, checksum); }
};

std::uint64_t checksum_of(std::span<const std::byte> body) {
    return Hash().add(Bytes(body.begin(), body.end())).value();
}

Head head_of(const RecordKind& kind, std::span<const std::byte> record) {
    const auto magic = std::as_bytes(std::span(kind.magic));
    const std::size_t known = std::min(magic.size(), record.size());
    if (record.empty() || !std::ranges::equal(record.first(known), magic.first(known)))
        throw InputError(std::string("is not a Tatter ") + kind.name);
    if (record.size() < record_head) throw InputError("is cut short");
    Head head;
    Archive(record).keep(head);
    if (head.version != checkpoint_version) {
        throw InputError("is a " + std::string(kind.name) + " of version " +
                         std::to_string(head.version) + ", and this Tatter reads version " +
                         std::to_string(checkpoint_version));
    }
    return head;
}

// Bytes that are as they were before, and then bytes that are not.
struct Run {
    std::uint32_t same = 0;
    Bytes fresh;

    void keep(Archive& archive) { archive.keep(same, fresh); }
};

// Beyond its end, `before` is zeros.
std::vector<Run> runs_of(const Bytes& bytes, const Bytes& before) {
    constexpr std::size_t worth_a_run = 12;
    const auto same_from = [&](std::size_t at) {
        std::size_t end = at;
        while (end < bytes.size() &&
               bytes[end] == (end < before.size() ? before[end] : std::byte{}))
            ++end;
        return end - at;
    };
    std::vector<Run> runs(1);
    for (std::size_t at = 0; at < bytes.size();) {
        const std::size_t same = same_from(at);
        if (same >= worth_a_run) {
            runs.push_back({static_cast<std::uint32_t>(same), {}});
            at += same;
            continue;
        }
        for (const std::size_t end = std::min(at + same + 1, bytes.size()); at < end; ++at)
            runs.back().fresh.push_back(bytes[at]);
    }
    return runs;
}

Bytes joined(const std::vector<Run>& runs, Bytes before) {
    constexpr std::uint64_t most_bytes = 0xffffffff;
    // Every node has a position, so a real state is at most a few hundred zeros to each other byte.
    constexpr std::uint64_t most_growth = 1024;
    std::uint64_t size = 0;
    std::uint64_t room = before.size() + (std::uint64_t{1} << 24);
    for (const Run& run : runs) {
        size += std::uint64_t{run.same} + run.fresh.size();
        room += most_growth * run.fresh.size();
    }
    Archive::check(size <= std::min(room, most_bytes));
    before.resize(static_cast<std::size_t>(size));
    for (auto at = before.begin(); const Run& run : runs)
        at = std::ranges::copy(run.fresh, at + run.same).out;
    return before;
}

}  // namespace

void keep_packed(Archive& archive, ShowState& state, const ShowState& before) {
    archive.keep(state.depth);
    Archive::check(state.depth <= Archive::Depth::looks);
    for (const auto part : {&ShowState::scene, &ShowState::show, &ShowState::world}) {
        std::vector<Run> runs;
        if (!archive.loading()) runs = runs_of(state.*part, before.*part);
        archive.keep(runs);
        if (archive.loading()) state.*part = joined(runs, before.*part);
    }
}

Bytes seal(const RecordKind& kind, std::span<const std::byte> body) {
    Head head = {.length = body.size(), .checksum = checksum_of(body)};
    std::ranges::copy(kind.magic, head.magic.begin());
    Archive archive;
    archive.keep(head);
    Bytes record = archive.take();
    record.insert(record.end(), body.begin(), body.end());
    return record;
}

std::uint64_t record_length(const RecordKind& kind, std::span<const std::byte> record) {
    const std::uint64_t length = head_of(kind, record).length;
    if (length > most_checkpoint_bytes - record_head)
        throw InputError("has a record that is larger than the limit of 2 GiB");
    return record_head + length;
}

std::span<const std::byte> unseal(const RecordKind& kind, std::span<const std::byte> record) {
    const Head head = head_of(kind, record);
    const std::span<const std::byte> body = record.subspan(record_head);
    if (body.size() < head.length) throw InputError("is cut short");
    if (body.size() > head.length || checksum_of(body) != head.checksum)
        throw InputError("is damaged: it does not match its checksum");
    return body;
}

}  // namespace tatter
