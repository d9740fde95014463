"""One GM's evening, from installing to uninstalling, in French and by the keyboard."""

import json
import time
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import Any

from install_test import processes
from install_test.checks import expect, wait_for
from install_test.computer import Computer, Process
from installers import host
from installers.licences import FILE_NAME
from installers.project import VERSION

_DEMO = "^Les Archives interdites — GM Screen$"
_GUESTS = "name,FOR,AGL,CON,ESP,PER,CHA\nBérénice,3,3,3,3,3,3\nAnatole,4,2,3,3,3,3\n"


class Evening:
    app: Process

    def __init__(self, computer: Computer) -> None:
        self.computer, self.screen, self.outside = computer, computer.screen, computer.chroot.outside
        self.campaign = PurePosixPath()

    def play(self) -> None:
        steps: list[Callable[[], None]] = [
            self.install,
            self.open_the_demo_in_french,
            self.play_a_turn,
            self.open_charts,
            self.run_a_forecast,
            self.import_a_spreadsheet,
            self.choose_portraits,
            self.export_a_pdf,
            self.open_the_player_view,
            self.refuse_a_second_writer,
            self.restart,
            self.recover_from_a_kill,
            self.upgrade,
            self.double_click_a_campaign,
            self.uninstall,
        ]
        errors = self.outside(self.computer.data_folder / "logs/errors.log")
        for step in steps:
            started = time.monotonic()
            try:
                step()
            finally:
                if errors.exists():
                    print(errors.read_text(encoding="utf-8"))
            expect(not errors.exists(), "an empty error log")
            expect(b"Traceback" not in self.computer.output.read_bytes(), "no traceback in output.txt")
            print(
                f"  passed: {step.__name__.replace('_', ' ')} ({time.monotonic() - started:.0f} s)",
                flush=True,
            )

    def install(self) -> None:
        self.computer.install()
        expect(self.computer.gmscreen("--version").split() == ["gmscreen", VERSION], f"version {VERSION}")
        notice = self.outside(self.computer.program_folder / FILE_NAME).read_text(encoding="utf-8")
        for words in ("GNU LESSER GENERAL PUBLIC LICENSE", "PYTHON SOFTWARE FOUNDATION", "NumPy Developers"):
            expect(words in notice, f"“{words}” among the licences")

    def open_the_demo_in_french(self) -> None:
        self.app = self.computer.start_from_menu()
        self.screen.wait_for_window("^GM Screen$")
        self.screen.see("1-welcome", "Essayer la démo", "Nouvelle campagne")
        self.screen.press("space")
        self.screen.wait_for_window(_DEMO)
        self.screen.see("2-demo", "Grizzk", "Affichage")
        folder = self.computer.data_folder / "campaigns"
        (file,) = self.outside(folder).glob("*.gmscreen")
        self.campaign = folder / file.name
        expect("La campagne" in self.computer.gmscreen("check", self.campaign), "French on the command line")

    def play_a_turn(self) -> None:
        before = self._state()["active"]
        self.screen.press("space")
        wait_for(lambda: self._state()["active"] not in (before, None), "the next turn to be saved")
        self.screen.photograph("3-next-turn")

    def open_charts(self) -> None:
        self.screen.press("r", "Return")
        self.screen.see("4-roll", "Jet d.action", "Réussite critique")
        self.screen.press("Escape")
        self._command("Courbes")
        self.screen.see("5-chart", "Toute la campagne")
        expect(processes.have_loaded("_multiarray_umath"), "numpy to be loaded")

    def run_a_forecast(self) -> None:
        self._command("Prévision")
        self.screen.see("6-forecast", "de victoires", r"\d+ combats")
        expect(processes.workers(), "worker processes")
        report = json.loads(self.computer.gmscreen("forecast", self.campaign, "--fights", "3000", "--json"))
        expect(report["fights"] == 3000, "a forecast from the command line")

    def import_a_spreadsheet(self) -> None:
        other, rows, workbook = (
            self.computer.home / f"Renforts.{end}" for end in ("gmscreen", "csv", "xlsx")
        )
        self.outside(rows).write_text(_GUESTS, encoding="utf-8")
        self.computer.gmscreen("new", other, "--system", "goblins")
        self.computer.gmscreen("import", other, rows)
        self.computer.gmscreen("export", other, workbook)
        before = self._state()["characters"]
        self.screen.press("ctrl+i")
        self._choose_file("^Importer$", workbook)
        self.screen.see("7-import", "Bérénice", "Anatole")
        self.screen.press("Return")
        self.screen.wait_for_window(_DEMO)
        wait_for(lambda: self._state()["characters"] == before + 2, "two more characters")

    def choose_portraits(self) -> None:
        for ending in ("jpg", "png", "webp"):
            self._choose_portrait(self.computer.home / f"Portrait.{ending}")
        self.screen.photograph("8-portrait")

    def export_a_pdf(self) -> None:
        from_window, from_command = (self.computer.home / name for name in ("Cartes.pdf", "Commande.pdf"))
        self.screen.press("ctrl+p")
        self.screen.wait_for_window("^Imprimer ou")
        self.screen.see("9-print", "Vers une imprimante")
        self.screen.press("Return")
        self._choose_file("^Imprimer ou", from_window)
        wait_for(self.outside(from_window).exists, "a PDF")
        self._back_to_the_table()
        self.computer.gmscreen("export", self.campaign, from_command)
        for pdf in map(self.outside, (from_window, from_command)):
            expect("Capitaine Vorn" in host.run("pdftotext", pdf, "-"), f"a character in {pdf.name}")
            host.run(
                "pdftoppm",
                "-png",
                "-singlefile",
                "-r",
                "70",
                pdf,
                self.computer.output.with_name(f"9-{pdf.stem}"),
            )

    def open_the_player_view(self) -> None:
        self.screen.press("F7")
        wait_for(lambda: self.screen.has_window("Vue joueurs"), "the player view")
        self.screen.photograph("10-players")
        self.screen.press("F7")
        self.screen.wait_for_window(_DEMO)

    def refuse_a_second_writer(self) -> None:
        try:
            said = self.computer.gmscreen("import", self.campaign, self.computer.home / "Renforts.csv")
        except SystemExit as failure:
            said = str(failure)
        expect("ouvert dans une autre" in said, f"a refusal, not “{said}”")

    def restart(self) -> None:
        self._quit()
        self._resume("11-restarted")

    def recover_from_a_kill(self) -> None:
        self.app = self.computer.start_from_menu()
        self.screen.wait_for_window(_DEMO)
        self.screen.see("11-before-the-kill", "Grizzk")
        self.play_a_turn()
        processes.kill()
        wait_for(lambda: not processes.running(), "the app to die")
        self._resume("11-killed")

    def upgrade(self) -> None:
        self.outside(self.computer.program_folder / FILE_NAME).unlink()
        before = self._state()
        self.computer.upgrade()
        expect(
            self.outside(self.computer.program_folder / FILE_NAME).exists(), "the files to be written anew"
        )
        expect(self._state() == before, "the campaign to be unchanged")
        self._resume("12-upgraded")

    def double_click_a_campaign(self) -> None:
        file = self.computer.home / "L’été à Œta.gmscreen"
        self.computer.gmscreen("new", file, "--system", "kosmos", "--demo")
        self.app = self.computer.double_click(file)
        self.screen.wait_for_window("— GM Screen$")
        self.screen.see("13-double-click", "Vitalité")
        self._quit()
        settings = json.loads(self.outside(self.computer.data_folder / "settings.json").read_bytes())
        expect(settings["recent"][0] == self.computer.spell(file), "that campaign to be the last one opened")

    def uninstall(self) -> None:
        before = self.outside(self.campaign).read_bytes()
        self.computer.uninstall()
        expect(not self.outside(self.computer.program_folder).exists(), "the program to be gone")
        expect(self.outside(self.campaign).read_bytes() == before, "the campaign to be still there")

    def _state(self) -> Any:
        return json.loads(self.computer.gmscreen("check", self.campaign, "--json"))

    def _command(self, label: str) -> None:
        self.screen.press("ctrl+k")
        self.screen.wait_for_window("^Chercher")
        self.screen.enter(label)

    def _choose_file(self, title: str, file: PurePosixPath) -> None:
        self.screen.wait_for_window(title)
        self.screen.see("file-dialog", "Nom d[eu] fichier")  # on Linux, from Qt's own catalogue
        self.screen.press("Home", "shift+End")  # wine does not select the suggested name
        self.screen.enter(file.name)  # dialogs open on the home folder, whose É xdotool mistypes

    def _choose_portrait(self, picture: PurePosixPath) -> None:
        def roster() -> bytes:
            export = self.computer.home / "roster.json"
            self.computer.gmscreen("export", self.campaign, export)
            return self.outside(export).read_bytes()

        host.run("convert", "-size", "200x200", "plasma:", self.outside(picture))
        before = roster()
        self._command("Choisir un portrait")
        self._choose_file("^Portrait$", picture)
        wait_for(lambda: roster() != before, f"{picture.name} to be saved")
        self._back_to_the_table()

    def _back_to_the_table(self) -> None:
        """Under wine, a file dialog that closes can leave no window in front."""
        self.screen.bring_forward("^Les Archives interdites")

    def _resume(self, picture: str) -> None:
        before = self._state()
        self.app = self.computer.start_from_menu()
        self.screen.wait_for_window(_DEMO)
        self.screen.see(picture, "Grizzk", f"Tour {before['round']}")
        self._quit()
        expect(self._state() == before, "the fight to be where it stopped")

    def _quit(self) -> None:
        expect(processes.running(), "the app to be running")
        self.screen.press("ctrl+q")
        wait_for(lambda: not processes.running(), "the app and its workers to end")
        expect(self.app.wait() == 0, f"a clean exit, not code {self.app.returncode}")
