"""carom explain and carom check."""

from command_case import CommandCase, Json, ball

LAYERS = ["world", "player", "coin"]


class Explain(CommandCase):
    def test_gives_the_rule_and_the_change(self) -> None:
        player = ball("player", category=["player"], contact_test=["coin"])
        scene = self.scene(player, ball("coin", category=["coin"], mask=["world"]), layers=LAYERS)
        out = self.json("explain", scene, "player", "coin")
        self.assertEqual((out["collides"], out["events"], len(out["pairs"])), (False, True, 1))
        self.assertEqual(out["reason"], "coin's mask [world] lacks player's category [player]")
        self.assertIn("add player to coin's mask", self.text("explain", scene, "coin", "player"))

    def test_knows_what_on_begin_will_do(self) -> None:
        bodies = ball("a"), ball("b", 3, {"on_begin": "ignore"})
        heard = self.json("explain", self.scene(*bodies), "a", "b")
        self.assertEqual((heard["collides"], heard["events"]), (False, True))
        unheard = self.json("explain", self.scene(*bodies, report_when="both"), "a", "b")
        self.assertEqual((unheard["collides"], unheard["events"]), (True, False))

    def test_helps_with_names(self) -> None:
        scene = self.scene(ball("player"), script=[{"step": 9, "add": {"bodies": [ball("shot")]}}])
        self.assertIn('did you mean "player"', self.refusal("explain", scene, "playr", "shot"))
        self.assertIn("--steps 8", self.refusal("explain", scene, "player", "shot"))
        self.assertTrue(self.json("explain", scene, "player", "shot", "--steps", 8)["collides"])


class Check(CommandCase):
    def codes(self, *bodies: Json, **keys: Json) -> list[str]:
        out = self.json("check", self.scene(*bodies, layers=LAYERS, **keys))
        return sorted({warning["code"] for warning in out["warnings"]})

    def test_table(self) -> None:
        scene = self.scene(
            ball("ground", 0, {"type": "static"}),
            ball("player", 2, category=["player"], contact_test=["coin"]),
            ball("coin", 4, category=["coin"], sensor=True),
            layers=LAYERS,
            script=[{"step": 5, "add": {"bodies": [ball("heavy coin", category=["coin"])]}}],
        )
        pairs = {(p["a"], p["b"]): (p["collide"], p["report"]) for p in self.json("check", scene)["pairs"]}
        expected = {
            ("world", "player"): ("all", "none"),
            ("world", "coin"): ("some", "none"),
            ("player", "coin"): ("some", "all"),
            ("coin", "coin"): ("none", "none"),
        }
        self.assertEqual(pairs, expected)
        self.assertIn("nothing looks wrong", self.text("check", scene, "--strict"))

    def test_one_sided_mask(self) -> None:
        others = ball("ground"), ball("coin", 2, category=["coin"], mask=["world"])
        asking = ball("player", 4, category=["player"], mask=["world", "coin"])
        self.assertEqual(self.codes(asking, *others), ["one_sided_mask"])
        self.assertEqual(self.codes(ball("player", 4, category=["player"]), *others), [])

    def test_hits_nothing(self) -> None:
        self.assertEqual(self.codes(ball("a"), ball("b", 2), ball("c", 4, mask=["coin"])), ["hits_nothing"])
        self.assertEqual(self.codes(ball("a"), ball("b", 2), ball("c", 4, mask=[], contact_test="all")), [])

    def test_group_overrides_masks(self) -> None:
        self.assertEqual(self.codes(ball("a", group=1, mask=[]), ball("b", 2, group=1)), ["group_overrides_masks"])
        self.assertEqual(self.codes(ball("a", group=-1, mask=1), ball("b", 2, group=-1)), ["group_overrides_masks"])
        self.assertEqual(self.codes(ball("a", group=-1), ball("b", 2, group=-1)), [])

    def test_contact_test_never_matches(self) -> None:
        never = ["contact_test_never_matches"]
        self.assertEqual(self.codes(ball("a", contact_test=["coin"]), ball("b", 2)), never)
        self.assertEqual(self.codes(ball("a", contact_test=["world"]), ball("b", 2), report_when="both"), never)
        self.assertEqual(self.codes(ball("a", contact_test=["world"]), ball("b", 2)), [])

    def test_deep_overlap(self) -> None:
        self.assertEqual(self.codes(ball("a"), ball("b", 0.5)), ["deep_overlap"])
        self.assertEqual(self.codes(ball("a"), ball("b", 0.95)), [])
        self.assertEqual(self.codes(ball("a", sensor=True), ball("b", 0.5)), [])

    def test_a_one_sided_chain_may_be_overlapped(self) -> None:
        for side, codes in (("both", ["deep_overlap"]), ("left", [])):
            rail = {"type": "static", "shapes": [{"chain": [[-2, 0], [2, 0]], "solid_side": side}]}
            self.assertEqual(self.codes(rail, ball("a")), codes)

    def test_idle_field(self) -> None:
        for field in ({}, {"flow": [1, 0]}):
            self.assertEqual(self.codes(ball("a", field=field), ball("b")), ["idle_field"])
        self.assertEqual(self.codes(ball("a", field={"density": 1}), ball("b"), gravity=[0, 0]), ["idle_field"])
        self.assertEqual(self.codes(ball("a", field={"density": 1}), ball("b")), [])

    def test_pixel_scale(self) -> None:
        self.assertEqual(self.codes(ball("a", circle=16)), ["pixel_scale"])
        self.assertEqual(self.codes(ball("a", circle=16), units_per_meter=32), [])

    def test_strict_fails_on_a_warning(self) -> None:
        scene = self.scene(ball("a"), ball("b"))
        self.assertEqual([self.call("check", scene, *flag).returncode for flag in ([], ["--strict"])], [0, 1])
