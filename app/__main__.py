from adrenatray.app.cli import main

main()
