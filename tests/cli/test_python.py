"""The Python package's functions and engines, against the commands."""

import _thread
import multiprocessing
import random
import sys
import threading
import unittest
import warnings

import tools
from support import Case

if not tools.has_package():
    sys.exit(tools.SKIPPED)

import nimsweep
import numpy as np


def moves_of(printed):
    return [nimsweep.Move(int(move["heap"]), int(move["take"]), tuple(map(int, move["leaves"])))
            for move in printed["winning_moves"]]


def kayles_to(last):
    return nimsweep.values("kayles", last, threads=2).tolist()


class Functions(Case):
    def test_sequences_are_those_of_the_commands(self):
        for rule in ("kayles", "0.007", "grundy", "sub(2,5,6)", "0.3F", "laskers-nim"):
            printed = self.json("values", rule, "--from", 3, "--to", 3000)
            self.assertEqual(nimsweep.values(rule, 3000, start=3).tolist(),
                             [row["value"] for row in printed], rule)
        sums: list = [("0.07", []), ("0.07", [4, 4]), ("kayles", [5]), ("sub(1,4)", [2, 3])]
        for rule, plus in sums:
            words = ["--plus", "+".join(map(str, plus))] if plus else []
            outcomes = nimsweep.misere(rule, to=50, plus=plus)
            self.assertEqual(outcomes.dtype, bool)
            self.assertEqual(["P" if lost else "N" for lost in outcomes],
                             [row["outcome"] for row in self.json("misere", rule, "--to", 50,
                                                                  *words)], rule)

    def test_arrays_widen_as_values_grow_and_are_signed(self):
        self.assertEqual([nimsweep.values("nim", last).dtype for last in (127, 128, 2**15)],
                         [np.int8, np.int16, np.int32])
        np.testing.assert_array_equal(nimsweep.values("nim", 2**20 + 5), np.arange(2**20 + 6))
        self.assertEqual(np.diff(nimsweep.values("kayles", 4)).tolist(), [1, 1, 1, -2])

    def test_periods_say_how_far_they_hold(self):
        found = nimsweep.period("0.16")
        self.assertEqual((found.status, found.preperiod, found.period, found.saltus),
                         ("proved", 105351, 149459, 0))
        found = nimsweep.period("laskers-nim")
        self.assertEqual((found.status, found.period, found.saltus), ("proved-saltus", 4, 4))
        self.assertEqual(nimsweep.period("0.07", 43, misere=True),
                         nimsweep.Period("observed", 0, 14, 0, 43))
        self.assertEqual(nimsweep.period("0.6", 500), nimsweep.Period("none", *[None] * 3, 500))
        printed = self.json("period", "kayles", "--misere", "--plus", "4+4")
        found = nimsweep.period("kayles", misere=True, plus="4+4")
        self.assertEqual((found.status, found.preperiod, found.period),
                         (printed["status"], printed["preperiod"], printed["period"]))

    def test_one_engine_answers_as_a_process_for_each_position_does(self):
        draw = random.Random(1)
        for rule, misere, most in (("0.6", False, 900), ("kayles", False, 10**30),
                                   ("laskers-nim", False, 10**20), ("0.07", True, 40),
                                   ("kayles", True, 10**30), ("4.7", True, 10**30),
                                   ("sub(1,4,9)", True, 60)):
            engine = nimsweep.Engine(rule, misere=misere)
            for _ in range(6):
                bound = draw.choice([12, most])
                heaps = [draw.randint(0, bound) for _ in range(draw.randint(1, 3))]
                printed = self.json("solve", rule, *heaps, "--limit", 5, *["--misere"] * misere)
                answer = engine.solve(heaps, limit=5)
                self.assertEqual(
                    (answer.outcome, answer.value, answer.winning_moves),
                    (printed["outcome"], printed["value"] and int(printed["value"]),
                     moves_of(printed)), (rule, heaps))

    def test_positions_may_be_written_in_several_ways(self):
        for heaps in ([21, 21], "21+21", np.array([21, 21]), (heap for heap in (21.0, "21"))):
            self.assertEqual(nimsweep.solve("0.07", heaps, misere=True).outcome, "P")
        self.assertEqual(nimsweep.solve("kayles", 11).winning_moves[0],
                         nimsweep.Move(11, 1, (5, 5)))
        self.assertEqual([nimsweep.solve("kayles", [], misere=misere).outcome
                          for misere in (False, True)], ["P", "N"])

    def test_quotient_and_genus(self):
        found, printed = nimsweep.quotient("kayles"), self.json("quotient", "kayles")
        self.assertEqual((found.status, found.order, found.period), ("proved", 40, 12))
        self.assertEqual(found.relations, printed["relations"].split())
        self.assertEqual([found.element(heap) for heap in range(30)],
                         printed["heap_map"].split()[:30])
        self.assertEqual(found.outcome([4, 9, 30]), "N")
        partial = nimsweep.quotient("0.07", 12)
        self.assertEqual((partial.status, partial.period, partial.reached), ("partial", None, 12))
        self.assertRaisesRegex(ValueError, "only the heaps up to 12", partial.outcome, [13])
        self.assertEqual(partial.extend(15).reached, 15)
        self.assertEqual(nimsweep.genus("kayles", 9),
                         [row["genus"] for row in self.json("misere", "kayles", "--to", 9,
                                                            "--genus")])

    def test_bad_input_has_the_command_s_message(self):
        for call, words in (
                (lambda: nimsweep.values("0.7z", 5), "values 0.7z --to 5"),
                (lambda: nimsweep.values("kayls", 5), "values kayls --to 5"),
                (lambda: nimsweep.values("0.7", -5), "values 0.7 --to=-5"),
                (lambda: nimsweep.values("0.7", 2.5), "values 0.7 --to 2.5"),
                (lambda: nimsweep.values("0.7", 5, start=6), "values 0.7 --to 5 --from 6"),
                (lambda: nimsweep.period("0.7", threads=0), "period 0.7 --threads 0"),
                (lambda: nimsweep.period("0.7", time_limit="x"), "period 0.7 --time-limit x"),
                (lambda: nimsweep.period("0.7", memory="1KiB"), "period 0.7 --memory 1KiB"),
                (lambda: nimsweep.solve("0.7", ["x"]), "solve 0.7 x"),
                (lambda: nimsweep.solve("0.7", 1, limit=10**7), "solve 0.7 1 --limit 10000000")):
            with self.assertRaises(ValueError, msg=words) as raised:
                call()
            self.assertEqual(f"nimsweep: {raised.exception}\n",
                             self.nimsweep(*words.split(), status=2).stderr)

    def test_what_only_python_can_get_wrong(self):
        self.assertRaisesRegex(ValueError, "write it as text", nimsweep.values, 0.07, 5)
        for rounded in (1e30, float(2**53 + 1), np.float32(2**24 + 1), np.longdouble(1e30)):
            self.assertRaisesRegex(ValueError, "not exact", nimsweep.solve, "kayles", [rounded])
        for five in (5.0, np.float32(5), np.array(5)):
            self.assertEqual(nimsweep.solve("kayles", five).value, 4)
        self.assertRaises(ValueError, nimsweep.solve, "kayles", b"12")
        self.assertRaises(ValueError, nimsweep.values, "\udc80", 5)
        self.assertRaisesRegex(TypeError, "thread", nimsweep.values, "0.7", 5, thread=2)
        self.assertRaisesRegex(ValueError, "misere", nimsweep.Engine("0.7").genus, 5)
        self.assertRaisesRegex(ValueError, "misere", nimsweep.Engine("0.7", misere=True).values, 5)


class LongCalls(Case):
    """No value of 0.06 comes quickly enough to finish these calls."""

    def test_ctrl_c_stops_a_call_and_keeps_its_work(self):
        engine = nimsweep.Engine("0.06")
        seen = []

        def interrupt(now):
            seen.append(now)
            if now.done > 0:
                _thread.interrupt_main()

        self.assertRaises(KeyboardInterrupt, engine.values, 10**9, progress=interrupt)
        self.assertEqual(seen[-1].unit, "heaps")
        self.assertGreaterEqual(engine.known, seen[-1].done)
        self.assertEqual(engine.values(3000).tolist(), nimsweep.values("0.06", 3000).tolist())

    def test_a_function_goes_on_where_it_was_stopped(self):
        reached = []
        for seconds in (0.5, 0.01):
            with self.assertRaises(nimsweep.OutOfReach) as raised:
                nimsweep.values("0.06", 10**9, time_limit=seconds)
            self.assertEqual(raised.exception.reason, "time")
            reached.append(int(str(raised.exception).split()[3].rstrip(",")))
        self.assertGreaterEqual(reached[1], reached[0])

    def test_stopped_work_answers_no_other_question(self):
        def stop(now):
            raise RuntimeError("enough")

        self.assertRaises(RuntimeError, nimsweep.period, "0.07", to=229, misere=True, progress=stop)
        self.assertEqual(nimsweep.period("0.07", to=43, misere=True).period, 14)

    def test_a_progress_function_cannot_wait_for_its_own_engine(self):
        engine = nimsweep.Engine("0.06")
        self.assertRaisesRegex(ValueError, "at work", engine.values, 10**9,
                               progress=lambda now: engine.known)
        self.assertGreater(engine.known, 0)

    def test_limits_are_told(self):
        with self.assertRaises(nimsweep.OutOfReach) as raised:
            nimsweep.solve("0.06", 10**9, time_limit=0.1)
        self.assertEqual(raised.exception.reason, "time")
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            self.assertEqual(nimsweep.period("0.06", 10**9, time_limit=0.1).status, "none")
        self.assertEqual([(one.category, one.filename) for one in caught],
                         [(nimsweep.Note, __file__)])

    def test_threads_share_an_engine(self):
        engine = nimsweep.Engine("0.007")
        found = {}
        threads = [threading.Thread(target=lambda n=last: found.update({n: engine.values(n)}))
                   for last in range(2000, 20000, 3000)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        expected = nimsweep.values("0.007", 17000)
        self.assertEqual(len(found), len(threads))
        for last, values in found.items():
            np.testing.assert_array_equal(values, expected[:last + 1])

    def test_a_forked_process_can_use_threads_too(self):
        expected = kayles_to(100)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            self.assertEqual(pool.apply_async(kayles_to, [100]).get(120), expected)


if __name__ == "__main__":
    unittest.main()
