fn main() {
    ustr::pyprintln!(b"%d" % 1);
}
