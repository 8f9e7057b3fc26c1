"""What every layer needs: codes, names, devices, refusals, language and limits.

It touches no other folder, and no table.
"""
