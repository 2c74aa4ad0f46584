// Right, in two files. nimd grade acorns.toml right_java_two_files
import java.util.Scanner;

public class Acorns {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int left = 12;
        boolean mine = false;
        while (left > 0) {
            System.out.println("The basket has " + left + " acorns.");
            int n;
            if (mine) {
                n = Squirrel.choose(left);
                System.out.println("The computer takes " + n + " acorns.");
            } else {
                while (true) {
                    System.out.print("How many acorns for you? ");
                    n = in.nextInt();
                    if (n >= 1 && n <= Math.min(3, left)) break;
                    System.out.println("That will not do.");
                }
            }
            left -= n;
            mine = !mine;
        }
        System.out.println(mine ? "You win!" : "The computer wins!");
    }
}
