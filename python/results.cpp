#include <pybind11/numpy.h>

#include "python/bindings.hpp"

namespace nimsweep::python {
namespace {

/// The numbers of a column, and for each whether it is unknown.
py::tuple numbers_and_mask(const ResultColumn& column) {
  py::array_t<std::int64_t> numbers(std::ssize(column.numbers));
  py::array_t<bool> unknown(std::ssize(column.numbers));
  std::ranges::transform(column.numbers, numbers.mutable_data(),
                         [](const auto& cell) { return cell.value_or(0); });
  std::ranges::transform(column.numbers, unknown.mutable_data(),
                         [](const auto& cell) { return !cell; });
  return py::make_tuple(numbers, unknown);
}

void bind_tables(py::module_& module) {
  using Kind = ResultColumn::Kind;
  py::enum_<Kind>(module, "Kind")
      .value("NUMBERS", Kind::kNumbers)
      .value("TEXTS", Kind::kTexts)
      .value("LARGE_NUMBERS", Kind::kLargeNumbers)
      .value("LISTS", Kind::kLists);
  py::class_<ResultColumn>(module, "ResultColumn")
      .def_readonly("name", &ResultColumn::name)
      .def_readonly("kind", &ResultColumn::kind)
      .def_readonly("texts", &ResultColumn::texts)
      .def("numbers_and_mask", &numbers_and_mask);
  py::class_<ResultTable>(module, "ResultTable").def_readonly("columns", &ResultTable::columns);
  py::class_<Exported<ResultTable>>(module, "ExportedTable")
      .def_readonly("content", &Exported<ResultTable>::content)
      .def_readonly("shortfall", &Exported<ResultTable>::shortfall)
      .def_readonly("notes", &Exported<ResultTable>::notes);
  using Bytes = Exported<std::string>;
  py::class_<Bytes>(module, "ExportedBytes")
      .def_property_readonly("content", [](const Bytes& made) { return py::bytes(made.content); })
      .def_readonly("shortfall", &Bytes::shortfall)
      .def_readonly("notes", &Bytes::notes);
}

template <class Report>
std::optional<std::string> cut_of(const Report& report) {
  return report.cut ? std::optional(std::string(to_string(*report.cut))) : std::nullopt;
}

// The requests take all their members, in order.
using Texts = std::vector<std::string>;
using Count = std::optional<std::int64_t>;
using File = std::filesystem::path;

void bind_sweeps(py::module_& module) {
  py::class_<SweepRequest>(module, "SweepRequest").def(py::init<File, File, Count>());
  py::class_<SweepReport>(module, "SweepReport")
      .def_readonly("folder", &SweepReport::folder)
      .def_property_readonly("cut", &cut_of<SweepReport>)
      .def_readonly("problems", &SweepReport::problems)
      .def_readonly("notes", &SweepReport::notes);
  module.def("run_sweep", &run_sweep, WithoutGil());

  py::class_<VerifyRequest>(module, "VerifyRequest")
      .def(py::init<File, Texts, bool, Count, Count, Count, Count, Count>());
  py::class_<VerifyReport>(module, "VerifyReport")
      .def_readonly("faults", &VerifyReport::faults)
      .def_property_readonly("cut", &cut_of<VerifyReport>)
      .def_readonly("totals", &VerifyReport::totals)
      .def_readonly("verdicts", &VerifyReport::verdicts)
      .def_readonly("notes", &VerifyReport::notes);
  module.def("verify_sweep", &verify_sweep, WithoutGil());
}

}  // namespace

void bind_results(py::module_& module) {
  bind_tables(module);
  bind_sweeps(module);
  py::class_<TableQuery>(module, "TableQuery")
      .def(py::init<std::string, Texts, Play, Texts, Count, Texts, bool, Texts, Texts, Count, Count,
                    Count, Count, Count, std::vector<Heap>, std::optional<std::string>>());
  py::class_<TableStyle>(module, "TableStyle")
      .def(py::init<std::string, std::string, std::string>());
  py::class_<PlotQuery>(module, "PlotQuery")
      .def(py::init<std::string, std::string, Count, Count, Count, bool>());
  py::class_<ResultsFile>(module, "ResultsFile")
      .def(py::init([](const File& path) {
        const py::gil_scoped_release others_may_run;
        return ResultsFile(path);
      }))
      .def("rules", &ResultsFile::rules, WithoutGil())
      .def("config", &ResultsFile::config)
      .def("sequence", &ResultsFile::sequence, WithoutGil())
      .def("solve", &ResultsFile::solve, WithoutGil())
      .def("table", &ResultsFile::table, WithoutGil())
      .def("formatted", &ResultsFile::formatted, WithoutGil())
      .def("plot", &ResultsFile::plot, WithoutGil());
}

}  // namespace nimsweep::python
