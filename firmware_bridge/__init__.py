"""Dials and smart dice: their protocols, and the USB and Bluetooth links that carry them."""
