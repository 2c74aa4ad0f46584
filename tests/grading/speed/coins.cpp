// A right solution of config/assignments/perfect-computer.toml.
#include <iostream>
using namespace std;

static void show(int left) {
    cout << "The purse holds " << left << (left == 1 ? " coin." : " coins.") << endl;
}

int main() {
    cout << "Whoever takes the last coin keeps them all." << endl;
    int left = 21;
    while (1) {
        show(left);
        int most = left < 3 ? left : 3;
        int count = 0;
        cout << "Take up to " << most << ": ";
        while (cin >> count && (count < 1 || count > most)) {
            cout << "No, from 1 to " << most << ": ";
        }
        left -= count;
        if (left == 0) {
            cout << "The coins are yours." << endl;
            return 0;
        }
        show(left);
        count = left % 4 ? left % 4 : 1;
        left -= count;
        cout << "I help myself to " << count << "." << endl;
        if (left == 0) {
            cout << "The coins are mine." << endl;
            return 0;
        }
    }
}
