#include "image/formats/deflate_piece.h"

#include "image/formats/byte_order.h"
#include <stdlib.h>

enum {
    END_OF_BLOCK = 256,
    SYMBOLS = 285,
    LONGEST_CODE = 14, // four of them fit one store
    WORD = 8,
    LONGEST_RUN = 256,
    ZLIB_HEADER = 0x0178,
};

typedef struct {
    uint16_t bits, length;
} Code;

typedef struct {
    uint8_t *next;
    uint64_t bits;
    unsigned count;
} BitWriter;

static inline void put_bits(BitWriter *writer, uint64_t bits, unsigned count)
{
    writer->bits |= bits << writer->count;
    writer->count += count;
    memcpy(writer->next, &writer->bits, sizeof writer->bits);
    writer->next += writer->count / 8;
    writer->bits >>= writer->count & 56;
    writer->count %= 8;
}

// How many bytes from `at` on repeat the zero before them, in whole words.
static inline size_t zero_run(Bytes plain, size_t at)
{
    size_t length = 0;
    for (uint64_t word; length < LONGEST_RUN && at + length + WORD <= plain.size; length += WORD) {
        memcpy(&word, plain.data + at + length, WORD);
        if (word)
            break;
    }
    return length && at && !plain.data[at - 1] ? length : 0;
}

static inline unsigned extra_bits_of_run(size_t length)
{
    return length < 11 ? 0 : 29 - (unsigned)__builtin_clz((unsigned)length - 3);
}

static inline unsigned symbol_of_run(size_t length)
{
    return 257 + 4 * extra_bits_of_run(length) + ((unsigned)(length - 3) >> extra_bits_of_run(length));
}

// Of an eighth of the bytes. Every symbol counts at least once, so that it gets a code.
static void estimate_counts(Bytes plain, uint32_t counts[SYMBOLS])
{
    enum { SAMPLE = 512, STEP = 8 * SAMPLE + 3 * WORD };
    for (int i = 0; i < SYMBOLS; i++)
        counts[i] = 1;
    for (size_t first = 0; first < plain.size; first += STEP)
        for (size_t at = first, run; at < first + SAMPLE && at + WORD <= plain.size; at += run ? run : WORD) {
            run = zero_run(plain, at);
            if (run)
                counts[symbol_of_run(run)] += 2;
            for (int i = 0; !run && i < WORD; i++)
                counts[plain.data[at + i]] += 2;
        }
}

static int compare_words(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

// Huffman's lengths, by two queues: the leaves in order, and the joined nodes as they are made. Returns the longest.
static int find_lengths(const uint32_t counts[SYMBOLS], Code codes[SYMBOLS])
{
    uint64_t leaves[SYMBOLS], weights[2 * SYMBOLS];
    int parents[2 * SYMBOLS], depths[2 * SYMBOLS], root = 2 * SYMBOLS - 2;
    for (int i = 0; i < SYMBOLS; i++)
        leaves[i] = (uint64_t)counts[i] << 16 | (uint64_t)i;
    qsort(leaves, SYMBOLS, sizeof *leaves, compare_words);
    for (int i = 0; i < 2 * SYMBOLS; i++)
        weights[i] = i < SYMBOLS ? leaves[i] >> 16 : 0;
    for (int node = SYMBOLS, leaf = 0, joined = SYMBOLS; node <= root; node++)
        for (int side = 0; side < 2; side++) {
            int child = leaf < SYMBOLS && (joined == node || weights[leaf] <= weights[joined]) ? leaf++ : joined++;
            weights[node] += weights[child];
            parents[child] = node;
        }
    for (int node = root; node >= 0; node--)
        depths[node] = node == root ? 0 : depths[parents[node]] + 1;
    for (int i = 0; i < SYMBOLS; i++)
        codes[leaves[i] & 0xffff].length = (uint16_t)depths[i];
    return depths[0];
}

static uint16_t reversed(unsigned bits, int count)
{
    unsigned result = 0;
    for (int i = 0; i < count; i++)
        result |= (bits >> i & 1) << (count - 1 - i);
    return (uint16_t)result;
}

static void make_codes(Bytes plain, Code codes[SYMBOLS])
{
    uint32_t counts[SYMBOLS];
    estimate_counts(plain, counts);
    while (find_lengths(counts, codes) > LONGEST_CODE)
        for (int i = 0; i < SYMBOLS; i++)
            counts[i] = counts[i] / 2 + 1;
    unsigned next = 0;
    for (int length = 1; length <= LONGEST_CODE; length++, next *= 2)
        for (int i = 0; i < SYMBOLS; i++)
            if (codes[i].length == length)
                codes[i].bits = reversed(next++, length);
}

// The lengths are written plainly, in four bits each. The only distance is 1.
static void put_header(BitWriter *writer, const Code codes[SYMBOLS])
{
    enum { DYNAMIC_BLOCK = 2 << 1, LENGTH_CODES = 19, REPEAT_CODES = 3 };
    put_bits(writer, DYNAMIC_BLOCK | (SYMBOLS - 257) << 3 | 1 << 8 | (LENGTH_CODES - 4) << 13, 17);
    for (int i = 0; i < LENGTH_CODES; i++)
        put_bits(writer, i < REPEAT_CODES ? 0 : 4, 3);
    for (int i = 0; i < SYMBOLS + 2; i++)
        put_bits(writer, reversed(i < SYMBOLS ? codes[i].length : 1, 4), 4);
}

static inline void put_four(BitWriter *writer, const Code *codes, const uint8_t *bytes)
{
    Code a = codes[bytes[0]], b = codes[bytes[1]], c = codes[bytes[2]], d = codes[bytes[3]];
    uint64_t low = a.bits | (uint64_t)b.bits << a.length, high = c.bits | (uint64_t)d.bits << c.length;
    put_bits(writer, low | high << (a.length + b.length), a.length + b.length + c.length + d.length);
}

size_t deflate_piece(Bytes plain, bool is_first, uint8_t *out)
{
    Code codes[SYMBOLS];
    make_codes(plain, codes);
    BitWriter writer = {out};
    if (is_first)
        put_bits(&writer, ZLIB_HEADER, 16);
    put_header(&writer, codes);
    size_t at = 0;
    for (size_t run; at + WORD <= plain.size; at += run ? run : WORD) {
        if ((run = zero_run(plain, at))) {
            Code code = codes[symbol_of_run(run)];
            unsigned extra = extra_bits_of_run(run);
            put_bits(&writer, code.bits | ((run - 3) & ((1u << extra) - 1)) << code.length, code.length + extra + 1);
        } else {
            put_four(&writer, codes, plain.data + at);
            put_four(&writer, codes, plain.data + at + 4);
        }
    }
    for (; at < plain.size; at++)
        put_bits(&writer, codes[plain.data[at]].bits, codes[plain.data[at]].length);
    // An empty stored block reaches the next whole byte.
    put_bits(&writer, codes[END_OF_BLOCK].bits, codes[END_OF_BLOCK].length + 3u);
    put_bits(&writer, 0, -writer.count % 8);
    put_bits(&writer, 0xffff0000, 32);
    return (size_t)(writer.next - out);
}

void deflate_end(const DeflatePiece *pieces, int count, uint8_t out[DEFLATE_END_SIZE])
{
    static const uint8_t last_block[] = {0x03, 0x00};
    const uint64_t prime = 65521;
    uint64_t a = 1, b = 0; // Adler's two sums
    for (const DeflatePiece *piece = pieces; piece < pieces + count; piece++) {
        b = (b + (piece->check >> 16) + piece->plain_size * (a + prime - 1)) % prime;
        a = (a + (piece->check & 0xffff) + prime - 1) % prime;
    }
    put_big_endian(mempcpy(out, last_block, sizeof last_block), (uint32_t)(b << 16 | a));
}
