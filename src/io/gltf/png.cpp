// PNG is ISO/IEC 15948; zlib and deflate are RFC 1950 and 1951.
#include "io/gltf/png.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>

namespace tatter::gltf {
namespace {

using Bytes = std::vector<std::uint8_t>;

constexpr int symbols = 286;
constexpr int end_of_block = 256;
constexpr int longest_code = 15;
constexpr std::size_t shortest_run = 4;
constexpr std::size_t longest_run = 257;

void add_word(std::string& text, std::uint32_t word) {
    for (int shift = 24; shift >= 0; shift -= 8) text += static_cast<char>(word >> shift);
}

// Each row by Paeth's predictor.
Bytes filtered(const Bitmap& bitmap, int channels) {
    Bytes rows;
    rows.reserve(bitmap.pixels.size() + bitmap.height);
    const std::ptrdiff_t pitch = std::ptrdiff_t{4} * bitmap.width;
    for (int y = 0; y < bitmap.height; ++y) {
        rows.push_back(4);
        for (std::ptrdiff_t x = 0; x < pitch; x += 4) {
            for (int channel = 0; channel < channels; ++channel) {
                const std::uint8_t* const here = &bitmap.pixels[(y * pitch) + x + channel];
                const int left = x > 0 ? here[-4] : 0;
                const int above = y > 0 ? here[-pitch] : 0;
                const int corner = x > 0 && y > 0 ? here[-pitch - 4] : 0;
                const auto miss = [&](int guess) {
                    return std::abs(left + above - corner - guess);
                };
                const int other = miss(above) <= miss(corner) ? above : corner;
                rows.push_back(
                    static_cast<std::uint8_t>(*here - (miss(left) <= miss(other) ? left : other)));
            }
        }
    }
    return rows;
}

// Calls emit(symbol, extra bits, their count). A run copies the byte before it.
template <class Emit>
void for_each_symbol(const Bytes& bytes, const Emit& emit) {
    for (std::size_t at = 0; at < bytes.size();) {
        std::size_t run = 0;
        while (at > 0 && run < longest_run && at + run < bytes.size() &&
               bytes[at + run] == bytes[at - 1])
            ++run;
        if (run < shortest_run) {
            emit(bytes[at++], 0, 0);
            continue;
        }
        const auto excess = static_cast<unsigned>(run - 3);
        const int bits = std::max(static_cast<int>(std::bit_width(excess)) - 3, 0);
        // The distance's code, a single 0, follows the length's extra bits.
        emit(257 + (4 * bits) + static_cast<int>(excess >> bits), excess & ((1U << bits) - 1),
             bits + 1);
        at += run;
    }
    emit(end_of_block, 0, 0);
}

// Huffman's, with the counts flattened until no code is too long.
std::array<int, symbols> code_lengths(std::array<std::size_t, symbols> counts) {
    for (;;) {
        std::array<int, symbols> lengths = {};
        std::array<std::size_t, symbols> weights = counts;
        std::array<int, symbols> tree = {};
        for (int i = 0; i < symbols; ++i) tree[i] = i;
        const auto lightest = [&](int except) {
            int best = -1;
            for (int i = 0; i < symbols; ++i) {
                if (i != except && weights[i] > 0 && (best < 0 || weights[i] < weights[best]))
                    best = i;
            }
            return best;
        };
        for (int a = lightest(-1), b = lightest(a); b >= 0; a = lightest(-1), b = lightest(a)) {
            weights[a] += weights[b];
            weights[b] = 0;
            for (int i = 0; i < symbols; ++i) {
                if (tree[i] == b) tree[i] = a;
                if (tree[i] == a) ++lengths[i];
            }
        }
        if (std::ranges::max(lengths) <= longest_code) return lengths;
        for (std::size_t& count : counts) count = (count + 1) / 2;
    }
}

// Codes are packed from their most significant bit.
unsigned reversed(unsigned code, int length) {
    unsigned result = 0;
    for (int bit = 0; bit < length; ++bit) result = (result << 1) | ((code >> bit) & 1);
    return result;
}

std::string zlib_stream(const Bytes& bytes) {
    std::array<std::size_t, symbols> counts = {};
    for_each_symbol(bytes, [&](int symbol, unsigned, int) { ++counts[symbol]; });
    const std::array<int, symbols> lengths = code_lengths(counts);
    std::array<unsigned, symbols> codes = {};
    unsigned next = 0;
    for (int length = 1; length <= longest_code; ++length, next <<= 1) {
        for (int i = 0; i < symbols; ++i) {
            if (lengths[i] == length) codes[i] = reversed(next++, length);
        }
    }

    std::string stream = "\x78\x01";
    std::uint32_t waiting = 0;
    int held = 0;
    const auto put = [&](unsigned bits, int count) {
        waiting |= bits << held;
        for (held += count; held >= 8; held -= 8, waiting >>= 8)
            stream += static_cast<char>(waiting);
    };
    put(0b101, 3);  // the last block, with codes of its own
    put(symbols - 257, 5);
    put(2 - 1, 5);  // distances
    put(19 - 4,
        4);  // codes for code lengths: none for the three repeats, and four bits for the rest
    for (int i = 0; i < 19; ++i) put(i < 3 ? 0 : 4, 3);
    for (int i = 0; i < symbols + 2; ++i) put(reversed(i < symbols ? lengths[i] : 1, 4), 4);
    for_each_symbol(bytes, [&](int symbol, unsigned extra, int count) {
        put(codes[symbol] | (extra << lengths[symbol]), lengths[symbol] + count);
    });
    if (held > 0) put(0, 8 - held);

    constexpr std::uint32_t adler_prime = 65521;
    std::uint64_t sum = 1;
    std::uint64_t sums = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        sums += sum += bytes[i];
        if (i % 65536 == 0) sum %= adler_prime;
    }
    add_word(stream,
             static_cast<std::uint32_t>(((sums % adler_prime) << 16) | (sum % adler_prime)));
    return stream;
}

void add_chunk(std::string& file, const char* type, const std::string& body) {
    std::array<std::uint32_t, 256> table = {};
    for (std::uint32_t i = 0; i < 256; ++i) {
        table[i] = i;
        for (int bit = 0; bit < 8; ++bit)
            table[i] = (table[i] >> 1) ^ ((table[i] & 1) * 0xedb88320);
    }
    add_word(file, static_cast<std::uint32_t>(body.size()));
    const std::size_t start = file.size();
    file.append(type).append(body);
    std::uint32_t check = ~0U;
    for (std::size_t i = start; i < file.size(); ++i)
        check = table[(check ^ static_cast<std::uint8_t>(file[i])) & 255] ^ (check >> 8);
    add_word(file, ~check);
}

}  // namespace

std::string texture_png(const Bitmap& bitmap) {
    bool opaque = true;
    for (std::size_t i = 3; i < bitmap.pixels.size() && opaque; i += 4)
        opaque = bitmap.pixels[i] == 255;
    std::string header;
    add_word(header, bitmap.width);
    add_word(header, bitmap.height);
    header += {8, static_cast<char>(opaque ? 2 : 6), 0, 0, 0};
    std::string file = "\x89PNG\r\n\x1a\n";
    add_chunk(file, "IHDR", header);
    add_chunk(file, "IDAT", zlib_stream(filtered(bitmap, opaque ? 3 : 4)));
    add_chunk(file, "IEND", "");
    return file;
}

}  // namespace tatter::gltf
