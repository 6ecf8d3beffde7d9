#[derive(ustr::PyFormat)]
struct User {
    pub name: u8,
    password: u8,
}

fn main() {
    let user = User { name: 1, password: 2 };
    ustr::pyformat!("%(password)s" % user);
}
