// A right solution of config/assignments/perfect-computer.toml.
import java.util.Scanner;

public class Coins {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.println("Whoever takes the last coin keeps them all.");
        int left = 21;
        while (true) {
            show(left);
            int most = Math.min(3, left);
            System.out.print("Take up to " + most + ": ");
            int count = in.nextInt();
            while (count < 1 || count > most) {
                System.out.print("No, from 1 to " + most + ": ");
                count = in.nextInt();
            }
            left -= count;
            if (left == 0) {
                System.out.println("The coins are yours.");
                return;
            }
            show(left);
            count = Math.max(1, left % 4);
            left -= count;
            System.out.println("I help myself to " + count + ".");
            if (left == 0) {
                System.out.println("The coins are mine.");
                return;
            }
        }
    }

    static void show(int left) {
        System.out.println("The purse holds " + left + (left == 1 ? " coin." : " coins."));
    }
}
