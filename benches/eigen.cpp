// The yardstick: Eigen's row-major sparse matrix times a vector.
//
// Reads "size terms repeats", a "row column weight" for each term and a value for each row. Prints
// the least mean time of a product over several rounds, in seconds, and then the product.

#include <Eigen/Sparse>
#include <algorithm>
#include <chrono>
#include <iomanip>
#include <iostream>
#include <vector>

int main() {
    int size = 0, term_count = 0, repeats = 0;
    std::cin >> size >> term_count >> repeats;
    std::vector<Eigen::Triplet<float>> terms;
    for (int term = 0; term < term_count; term++) {
        int row = 0, column = 0;
        float weight = 0;
        std::cin >> row >> column >> weight;
        terms.emplace_back(row, column, weight);
    }
    Eigen::SparseMatrix<float, Eigen::RowMajor> matrix(size, size);
    matrix.setFromTriplets(terms.begin(), terms.end());
    Eigen::VectorXf start(size), from(size), to(size);
    for (float &value : start) {
        std::cin >> value;
    }

    double best = 1e9;
    from = start;
    for (int round = 0; round < 10; round++) {
        const auto began = std::chrono::steady_clock::now();
        for (int repeat = 0; repeat < repeats; repeat++) {
            to.noalias() = matrix * from;
            from.swap(to);
        }
        const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
        best = std::min(best, took.count() / repeats);
    }
    to.noalias() = matrix * start;
    // The sum of the timed products is printed so that the compiler cannot optimise them away.
    std::cout << std::setprecision(9) << best << '\n' << from.sum() << '\n' << to << '\n';
    return std::cin ? 0 : 1;
}
