"""The tray and the window: a client of the daemon that only presents.

PySide builds a class's enums when the class is first imported. Its `Qt` namespace alone has a hundred, which
is a tenth of the panel's start-up time, so nothing here imports it.
"""
