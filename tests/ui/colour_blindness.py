"""How colours look with one kind of cone missing: Machado, Oliveira and Fernandes, 2009."""

import numpy as np
import pygame

SIGHTS = {
    "full": np.eye(3),
    "protan": np.array(
        [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216],
         [-0.003882, -0.048116, 1.051998]]
    ),
    "deutan": np.array(
        [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413],
         [-0.011820, 0.042940, 0.968881]]
    ),
    "tritan": np.array(
        [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602],
         [0.004733, 0.691367, 0.303900]]
    ),
}  # fmt: skip
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def light_seen(bytes_, sight):
    shown = np.asarray(bytes_) / 255
    light = np.where(shown <= 0.04045, shown / 12.92, ((shown + 0.055) / 1.055) ** 2.4)
    return np.clip(light @ SIGHTS[sight].T, 0, 1)


def _lab(colour, sight):
    xyz = TO_XYZ @ light_seen(pygame.Color(colour)[:3], sight) / TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def distance(one, other, sight):
    """In CIELAB, where about 2 can just be noticed."""
    return float(np.linalg.norm(_lab(one, sight) - _lab(other, sight)))


def contrast(ink, ground, sight):
    lights = [TO_XYZ[1] @ light_seen(pygame.Color(c)[:3], sight) + 0.05 for c in (ink, ground)]
    return max(lights) / min(lights)
