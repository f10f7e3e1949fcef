<?xml version="1.0"?>
<character>
  <name>Ilse Korrow</name>
  <ws>32</ws><bs>44</bs><str>29</str><tou>35</tou><ag>41</ag>
  <int>37</int><per>38</per><wp>33</wp><fel>27</fel><inf>30</inf>
  <wounds>11</wounds>
  <fate>2</fate>
  <weapon name="Las Carbine" range="75" rof="S/2/-" damage="1d10+2 E" pen="0" clip="60" special="Reliable"/>
  <weapon name="Bolt Pistol" range="30" rof="S/2/-" damage="1d10+5 X" pen="4" clip="8" special="Tearing"/>
</character>
