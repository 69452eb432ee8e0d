// Reading a text file line by line and word by word, as OBJ, MTL, PLY and STL are written.
#pragma once

#include "model/importer.h"

// The text must be followed by a zero byte.
typedef struct {
    Importer *importer;
    const char *path, *start, *at, *end;
} Words;

// Takes a byte order mark, and UTF-16 that has one.
Words words_of(Importer *importer, const char *path, Bytes file);

// Both name the line that is being read.
_Noreturn void words_refuse(const Words *words, const char *format, ...) PRINTF_LIKE(2);
void words_warn(const Words *words, const char *format, ...) PRINTF_LIKE(2);

// Moves to the line's next word. False at its end, and at a comment.
bool words_more(Words *words);

void words_skip_line(Words *words);

// Moves to the first word from here on, past empty lines and comments. False at the end of the file.
bool words_find(Words *words);

// Takes the next word if it is `keyword`, which is in lower case; the file's may be in any.
bool words_take(Words *words, const char *keyword);

#define KEYWORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

// The place of the next word among the keywords, which NULL ends. If it is none of them, -1, and it is not taken.
int words_choose(Words *words, const char *const *keywords);

// Copies of the next word, and of the rest of the line, # and all. Either may be "".
const char *words_word(Words *words);
const char *words_rest(Words *words);

// Takes up to `most` numbers, and says how many there were.
int words_numbers(Words *words, double *numbers, int most);

// The same for a line that must hold at least `least`, and no other words among them.
int words_only_numbers(Words *words, double *numbers, int least, int most);

// A number as C or a person would write it, NaN and infinity too. Returns its end, or NULL if there is none. The last
// bit of the double may be off. With `commas`, one between digits is a decimal point.
const char *number_from_text(const char *text, bool commas, double *number);
