"""The twin of wordpiece.rs: BERT's WordPiece tokenizer."""

import sys
import time

DROPPED = [(0, 8), (0x0B, 0x0C), (0x0E, 0x1F), (0x7F, 0x9F), (0xFFFD, 0xFFFD)]
ALONE = [(0x21, 0x2F), (0x3A, 0x40), (0x5B, 0x60), (0x7B, 0x7E), (0x2000, 0x206F), (0x2E00, 0x2E7F), (0x3000, 0x303F)]
ALONE += [(0xFE10, 0xFE1F), (0xFE30, 0xFE4F), (0xFF00, 0xFF65), (0x3400, 0x4DBF), (0x4E00, 0x9FFF), (0xF900, 0xFAFF)]
ALONE += [(0x20000, 0x2A6DF), (0x2A700, 0x2CEAF), (0x2F800, 0x2FA1F)]

SPACED = {c: f" {chr(c)} " for first, last in ALONE for c in range(first, last + 1)}
SPACED |= {c: None for first, last in DROPPED for c in range(first, last + 1)}


def word_ids(word, vocabulary):
    ids, prefix = [], ""
    while 0 < len(word) <= 100:
        end = next((end for end in range(len(word), 0, -1) if prefix + word[:end] in vocabulary), 0)
        if end == 0:
            break
        ids.append(vocabulary[prefix + word[:end]])
        word, prefix = word[end:], "##"
    return [vocabulary["[UNK]"]] if word else ids


with open(sys.argv[1], encoding="utf-8-sig") as file:
    vocabulary = {line.rstrip("\n"): number for number, line in enumerate(file)}
start, lines, chars, tokens, checksum = time.time(), 0, 0, 0, 0
with open(sys.argv[2], encoding="utf-8-sig") as file:
    for line in file:
        text = line.rstrip("\n")
        ids = [number for word in text.translate(SPACED).split() for number in word_ids(word, vocabulary)]
        ids = [vocabulary["[CLS]"], *ids, vocabulary["[SEP]"]]
        lines, chars, tokens, checksum = lines + 1, chars + len(text), tokens + len(ids), checksum + sum(ids)
seconds = time.time() - start
print(f"time:      {seconds:.3f}s")
print(f"lines:     {lines}\nchars:     {chars}\ntokens:    {tokens}\nchecksum:  {checksum}")
print(f"Mchars/s:  {chars / seconds / 1e6:.2f}")
print(f"Mtokens/s: {tokens / seconds / 1e6:.2f}")
