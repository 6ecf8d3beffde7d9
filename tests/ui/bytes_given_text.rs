fn main() {
    ustr::pyformat!(b"%s" % ("text",));
}
