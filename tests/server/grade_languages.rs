//! Python, Java, C and C++ programs are run as they were handed in.

use crate::grade::{parse, write_all};
use crate::harness::*;
use serde_json::Value;

const JAVA_MAIN: &str = r#"import java.util.Scanner;
public class Squares {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        String board = "";
        while (board.length() < 6) {
            System.out.print("What is your move? ");
            board += in.next();
            System.out.println("The board is " + board + ".");
            if (board.length() == 6) {
                System.out.println("You win!");
                return;
            }
            String mine = Computer.reply(6 - board.length());
            board += mine;
            System.out.println("I play " + mine + ".\nThe board is " + board + ".");
        }
        System.out.println("I win!");
    }
}
"#;
const JAVA_HELPER: &str = r#"public class Computer {
    static String reply(int left) { return "OOO".substring(0, left > 3 ? 1 : left); }
}
"#;

fn grade(folder: &Folder, arguments: &str) -> Value {
    // Compilers may take longer than the harness waits.
    let output = folder.nimd(&format!("grade {arguments} --format json")).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

#[track_caller]
fn assert_all_pass(all: &Value, count: usize) {
    for graded in all.as_array().unwrap() {
        assert_eq!(graded["status"], "passed", "{}: {:#}", graded["program"], graded["problems"]);
    }
    assert_eq!(all.as_array().unwrap().len(), count);
}

fn sample(name: &str) -> String {
    std::fs::read_to_string(project_file(&format!("tests/grading/{name}"))).unwrap()
}

#[test]
#[ignore = "needs java"]
fn a_students_java_files_are_compiled_together() {
    let folder = Folder::new();
    let in_package = |source: &str| format!("\u{feff}package nim.game;\r\n{source}");
    let one_file = JAVA_MAIN.to_owned() + &JAVA_HELPER.replace("public ", "");
    write_all(
        &folder,
        &[
            ("class/ann/Squares.java", JAVA_MAIN),
            ("class/ann/Computer.java", JAVA_HELPER),
            ("class/ann/SquaresTest.java", "import org.junit.Test; class SquaresTest {}"),
            ("class/bob/src/nim/game/Squares.java", &in_package(JAVA_MAIN)),
            ("class/bob/src/nim/game/Computer.java", &in_package(JAVA_HELPER)),
        ],
    );
    folder.write("class/cy.java", [b"// caf\xe9\n", one_file.as_bytes()].concat());
    assert_all_pass(&grade(&folder, "squares class --by student"), 3);
    assert_all_pass(&grade(&folder, "squares class/ann/Squares.java"), 1);
    let own_folder = grade(&folder, "squares class/ann --by student");
    assert_all_pass(&own_folder, 1);
    assert_eq!(own_folder[0]["student"], "ann");
}

#[test]
#[ignore = "needs cc and c++"]
fn a_students_c_and_cpp_files_are_compiled_together() {
    let folder = Folder::new();
    let whole = sample("other/squares.c");
    let game = whole.replace("int main(", "int play(");
    let main = "#include \"game.h\"\nint main(void) { return play(); }\n";
    write_all(
        &folder,
        &[
            ("class/ann/main.c", main),
            ("class/ann/game.h", "int play(void);"),
            ("class/ann/logic.c", &game),
            ("class/bob/src/main.cpp", main),
            ("class/bob/include/game.h", "\u{feff}int play();"),
            ("class/bob/src/game.cpp", &game),
            ("class/cy/main.c", "#include \"game.c\"\nvoid main() { play(); abs(7); }\n"),
            ("class/cy/game.c", &format!("#include <stdlib.h>\n{game}")),
            ("class/-o di.c", &whole),
        ],
    );
    assert_all_pass(&grade(&folder, "squares class --by student"), 4);
    assert_all_pass(&grade(&folder, "squares class/ann/main.c"), 1);
}

#[test]
#[ignore = "needs java and cc"]
fn a_compilers_error_is_the_report() {
    let folder = Folder::new();
    folder.write("A.java", "class A {\n  public static void main(String[] a) { int n = 1 }\n}");
    folder.write("a.c", "int main(void) {\n  return pile;\n}");
    let all = grade(&folder, "squares A.java a.c");
    for (index, told, shown) in [
        (0, "did not compile at line 2 of A.java: ';' expected", "int n = 1 }"),
        (1, "did not compile at line 2 of a.c: ", "return pile;"),
    ] {
        assert_fields(&all[index], serde_json::json!({ "status": "failed", "score": 0 }));
        let [problem] = &all[index]["problems"].as_array().unwrap()[..] else { panic!("{all:#}") };
        assert_has(problem["message"].as_str().unwrap(), told);
        assert_has(problem["screen"].as_str().unwrap(), shown);
    }
}

#[test]
#[ignore = "needs cc"]
fn a_language_that_is_not_installed_needs_a_person() {
    let folder = Folder::new();
    write_all(
        &folder,
        &[("bin/none", ""), ("A.java", JAVA_MAIN), ("a.c", &sample("other/squares.c"))],
    );
    for tool in ["cc", "as", "ld"] {
        std::os::unix::fs::symlink(format!("/usr/bin/{tool}"), folder.path("bin").join(tool))
            .unwrap();
    }
    let mut command = folder.nimd("grade squares A.java a.c --format json");
    let all = parse(&Process::spawn(command.env("PATH", folder.path("bin"))).finish());
    assert_eq!([&all[0]["status"], &all[1]["status"]], ["needs_person", "passed"]);
    assert_has(&all[0]["problems"].to_string(), "install a JDK");
}

#[test]
#[ignore = "needs python3"]
fn python_behaves_as_under_python3_but_does_not_wait() {
    let folder = Folder::new();
    for name in ["async_in_fn", "detach_out", "dots_for_3s", "stderr_verdict"] {
        write_all(
            &folder,
            &[(&format!("class/{name}.py"), &sample(&format!("running/{name}.py")))],
        );
    }
    let waits = "import time\nfrom datetime import datetime, timedelta\n\
                 until = datetime.now() + timedelta(seconds=60)\n\
                 while datetime.now() < until: time.sleep(1)\n\
                 until = time.monotonic() + 10\nwhile time.monotonic() < until: pass\n";
    folder.write("class/watches.py", waits.to_owned() + &sample("chips/short.py"));
    // A classmate's file has the name of a module that the launcher needs.
    folder.write("class/random.py", sample("chips/short.py"));
    assert_all_pass(&grade(&folder, "chips class"), 6);
}

#[test]
#[ignore = "needs python3"]
fn a_python_program_gets_the_same_result_every_time() {
    let folder = Folder::new();
    let by_every_means = "import datetime, os, random, secrets, time\n\
        random.seed(); a = random.random(); random.seed(time.time())\n\
        raise Exception(hash((a, random.random(), random.Random().random(), os.urandom(8),\n\
        secrets.randbelow(10**9), str(datetime.datetime.now()), tuple(set('abcdefgh')))))";
    write_all(
        &folder,
        &[
            ("class/ann/chips.py", &sample("running/random_in_function/chips.py")),
            ("class/bob/main.py", &sample("running/random_in_helper/main.py")),
            (
                "class/bob/game.py",
                &sample("running/random_in_helper/game.py").replace("0.97", "0.5"),
            ),
            ("class/cy.py", by_every_means),
        ],
    );
    let first = grade(&folder, "chips class --by student --jobs 1");
    assert_has(&first[1].to_string(), "Lucky number");
    assert_has(&first[2].to_string(), "Exception: ");
    assert_eq!(first, grade(&folder, "chips class --by student --jobs 7"));
}

#[test]
#[ignore = "needs python3"]
fn a_virtual_environment_works_even_if_it_is_the_teachers_own_folder() {
    let folder = Folder::new();
    Process::spawn(&mut folder.program("python3", "-m venv --without-pip .")).finish().success();
    let python = folder.path("lib").read_dir().unwrap().next().unwrap().unwrap().path();
    std::fs::write(python.join("site-packages/course.py"), "").unwrap();
    folder.write("marks.csv", "");
    let checks = format!(
        "import course\ntry: open({:?})\nexcept PermissionError: pass\nelse: 1 / 0\n",
        folder.path("marks.csv")
    );
    write_all(&folder, &[("class/a.py", &(checks + &sample("squares/handout.py")))]);
    let path = format!("{}:{}", folder.path("bin").display(), std::env::var("PATH").unwrap());
    for command in [&[][..], &["--command", "python3 {}"]] {
        let mut grade = folder.nimd("grade squares class --format json");
        assert_all_pass(
            &parse(&Process::spawn(grade.args(command).env("PATH", &path)).finish()),
            1,
        );
    }
}
