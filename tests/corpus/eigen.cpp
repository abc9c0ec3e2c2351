// Vectors: Eigen's matrix products, elementary functions and reductions, which it writes with the
// machine's vector intrinsics.
#include <eigen3/Eigen/Core>

#include <cstdio>

namespace {

template <class Matrix>
Matrix filled(int rows, int columns) {
  Matrix matrix(rows, columns);
  for (int i = 0; i < matrix.size(); ++i)
    matrix.data()[i] = static_cast<typename Matrix::Scalar>(i * 37 % 101 - 50);
  return matrix;
}

template <class Matrix>
void multiply(int size) {
  const auto left = filled<Matrix>(size, size + 3);
  const auto right = filled<Matrix>(size + 3, size - 1);
  const Matrix product = left * right;
  std::printf("%a %a\n", double(product.sum()), double(product.maxCoeff()));
}

void evaluate(int size) {
  const Eigen::ArrayXf x = filled<Eigen::ArrayXf>(size, 1) / 16;
  const Eigen::ArrayXf y = x.exp() + (x.abs() + 1).log() * x.sin() - x.tanh();
  const Eigen::ArrayXi rounded = (y * 100).cast<int>().max(-300).min(700);
  std::printf("%a %a %d\n", y.matrix().squaredNorm(), y.reverse().matrix().dot(x.matrix()),
              (rounded * rounded.abs()).sum());
}

void transform(int count) {
  Eigen::Matrix4f state = Eigen::Matrix4f::Identity();
  const Eigen::Matrix4f step = filled<Eigen::MatrixXf>(4, 4) / 64;
  for (int i = 0; i < count; ++i)
    state = (state * step + state.transpose()).normalized();
  std::printf("%a\n", state.trace());
}

} // namespace

int main() {
  for (int size = 40; size < 200; size += 37) {
    multiply<Eigen::MatrixXf>(size);
    multiply<Eigen::MatrixXd>(size);
    evaluate(size * 500);
    transform(size * 100);
  }
}
