fn main() {
    ustr::pyprint_all!(1, 2, separator = ",");
}
