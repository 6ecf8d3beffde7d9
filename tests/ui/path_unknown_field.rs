struct User {
    name: u8,
}

fn main() {
    let user = User { name: 1 };
    ustr::pyformat!("{0.nmae}", user);
}
